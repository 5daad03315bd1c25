"""miniNbody. The peer is mini-nbody's variant of the same name."""

from collections.abc import Iterator

from figures import Figure
from programs import result

TITLE = "miniNbody"
CLASSIC = ("orig", "soa", "ftz", "block", "unroll")
PEER = {
    1024: (7.8, 7.9, 6.7, 13.1, 14.9),
    8192: (72, 76, 74, 160, 205),
    65536: (624, 601, 613, 1022, 1247),
    524288: (1265, 1361, 1454, 1598, 1626),
}


def gpu() -> Iterator[Figure]:
    command = "miniNbody -shmoo -variant=all"
    rates = {
        (row["variant"], row["bodies"]): row["billion_interactions_per_second"]
        for row in result(*command.split())["results"]
    }
    for index, variant in enumerate(CLASSIC):
        shares = [100 * rates[variant, bodies] / peer[index] for bodies, peer in PEER.items()]
        peers = ", ".join(f"{peer[index]:g}" for peer in PEER.values())
        case = f"{variant}, at the worst of 1,024, 8,192, 65,536 and 524,288"
        yield Figure(case, command, "% of its namesake", [min(shares)], peers, 95)
    gain = min(rates["pairs", bodies] / peer[-1] for bodies, peer in PEER.items())
    yield Figure("pairs, at the worst of the same", command, "x the peer's unroll", [gain], "", 2)
    top = [rates["pairs", 524288]]
    yield Figure("pairs, 524,288", command, "billion/s", top, "unroll 1,626", 3500)
