# A headless image: no window, no MPI, and no CUDA libraries, as the runtime is linked statically.
# Forky is the first Debian with GCC 16. CMake and CUDA come from their makers' wheels.
FROM debian:forky-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
    g++ make dpkg-dev file python3-pip ca-certificates pkg-config xsltproc libcli11-dev libfmt-dev \
    libhwy-dev nlohmann-json3-dev libpng-dev libjpeg-dev libnetpbm-dev libexif-dev
COPY tools/requirements /requirements
RUN pip install --target /tools -r /requirements/cmake.txt -r /requirements/cuda.txt \
    && cd /tools/nvidia/cu13/lib && ln -s libcudart.so.13 libcudart.so && ln -s libcurand.so.10 libcurand.so
ENV PATH=/tools/cmake/data/bin:/tools/nvidia/cu13/bin:$PATH
WORKDIR /rungs
COPY . .
# The two batch Pi samples are left out: they would bring in all of cuRAND.
RUN rm -r Samples/*/MC_EstimatePi[PQ] && cmake --preset package \
    && cmake --build build-package --parallel "$(nproc)" \
    && cpack --config build-package/CPackConfig.cmake -G DEB -B /packages

FROM debian:forky-slim
RUN --mount=from=build,source=/packages,target=/packages \
    apt-get update && apt-get install -y --no-install-recommends /packages/*.deb \
    && rm -rf /var/lib/apt/lists/* /opt/rungs/lib /opt/rungs/include
ENV PATH=/opt/rungs/bin:$PATH NVIDIA_VISIBLE_DEVICES=all NVIDIA_DRIVER_CAPABILITIES=compute,utility
USER 1000
WORKDIR /tmp
ENTRYPOINT ["nbody"]
CMD ["-gpu", "-benchmark"]
