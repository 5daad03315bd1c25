"""Rewrites the CUDA syntax that C++ lacks: launches, __shared__ and __launch_bounds__.

GCC runs each of its passes through this script (-no-integrated-cpp -wrapper). The script rewrites
the preprocessor's output, so headers are covered, and it preserves line numbers, so that
diagnostics and gdb refer to the original files.
"""

import re
import subprocess
import sys
from pathlib import Path

NAMESPACE = "::rungs::emulator"
LAUNCH = re.compile(r"<<<(?<!operator<<<)([^;]*?)>>>(?=\s*\()")
SHARED = re.compile(r"\b(extern|static)?[ \t]*__shared__\b([^;]*);")
LAUNCH_BOUNDS = re.compile(r"__launch_bounds__\s*\(((?:[^()]|\([^()]*\))*)\)([^{;]*)([{;])")


def find_kernel_name(text: str, end: int) -> int:
    """Returns the start of the expression before `end`, such as `kernel` or `ns::kernel<T, 4>`."""
    start = end
    depth = 0
    while True:
        character = text[start - 1]
        depth += (character == ">") - (character == "<")
        if depth == 0 and not (character.isalnum() or character in "_:.<"):
            return start
        start -= 1


def translate_launches(text: str) -> str:
    parts = []
    position = 0
    for launch in LAUNCH.finditer(text):
        start = find_kernel_name(text, launch.start())
        source = text[start : launch.start()]
        kernel = " ".join(source.split())
        pointer = f"{NAMESPACE}::get_kernel_pointer({kernel}, tag)"
        parts += [
            text[position:start],
            f'{NAMESPACE}::bind_kernel("{kernel}", ',
            f"[&](auto tag) -> decltype({pointer}) {{ return {pointer}; }}, ",
            f"[&](auto... arguments) {{ {source}(arguments...); }}, {launch[1]})",
        ]
        position = launch.end()
    return "".join([*parts, text[position:]])


def list_declared_names(declaration: str) -> list[str]:
    """Returns ["a", "b"] for `Point<T, 2> a[4], b`."""
    for brackets in (r"\[[^\[\]]*\]", r"\([^()]*\)", r"<[^<>]*>"):
        while re.search(brackets, declaration):
            declaration = re.sub(brackets, " ", declaration)
    return [re.findall(r"\w+", declarator)[-1] for declarator in declaration.split(",")]


def translate_shared_declaration(match: re.Match[str]) -> str:
    declaration = match[2]
    names = list_declared_names(declaration)
    if match[1] == "extern":
        array_type = f"{names[0]}_type"
        typedef = re.sub(rf"\b{names[0]}(?=\s*\[)", array_type, declaration)
        pointer = f"const ::std::decay_t<{array_type}> {names[0]}"
        return f"typedef {typedef}; {pointer} = {NAMESPACE}::DynamicSharedMemory();"
    layout, storage = f"{names[0]}_layout", f"{names[0]}_storage"
    references = [f"[[maybe_unused]] static auto& {name} = {storage}->{name};" for name in names]
    return (
        f"struct {layout} {{{declaration};}}; "
        f'static const {NAMESPACE}::SharedVariable<{layout}> {storage}("{", ".join(names)}"); '
        f"{' '.join(references)} {storage}.declare();"
    )


def translate_launch_bounds(match: re.Match[str]) -> str:
    bounds, signature, terminator = match.groups()
    if terminator == ";":
        return signature + ";"
    return f"{signature}{{ {NAMESPACE}::check_launch_bounds({bounds});"


def translate(text: str) -> str:
    text = SHARED.sub(translate_shared_declaration, translate_launches(text))
    return LAUNCH_BOUNDS.sub(translate_launch_bounds, text)


def main() -> int:
    command = sys.argv[1:]
    status = subprocess.call(command)
    if status == 0 and "-E" in command and "-o" in command:
        output = Path(command[command.index("-o") + 1])
        output.write_bytes(translate(output.read_bytes().decode("latin-1")).encode("latin-1"))
    return status


if __name__ == "__main__":
    sys.exit(main())
