# shellcheck shell=bash disable=SC2034
# What ./run and .ci/run install: Debian's packages system-wide, and wheels in build/tools.

tools_source_directory=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
tools_directory=$(dirname "$tools_source_directory")/build/tools
test_python_directory=$tools_directory/python/bin

# The system's own g++ is for an nvcc that is too old for GCC 16.
base_packages=(g++ make xsltproc libcli11-dev libfmt-dev libhwy-dev nlohmann-json3-dev)
stereo_packages=(pkg-config libpng-dev libjpeg-dev libnetpbm-dev libexif-dev)
viewer_packages=(pkg-config libpng-dev freeglut3-dev libglew-dev libegl-dev libx11-dev libimgui-dev
  libstb-dev libegl-mesa0 libgl1-mesa-dri)
suite_packages=("${stereo_packages[@]}" "${viewer_packages[@]}" libopenmpi-dev)
emulator_packages=(libboost-context-dev python3)
package_packages=(dpkg-dev file)
test_packages=("${package_packages[@]}" git gdb libgtest-dev libgmock-dev libxml2-utils openmpi-bin
  patchelf python3-venv xvfb xdotool)
bench_packages=(libopencv-calib3d-dev)
lint_packages=(clang-format-22 clang-tidy-22 libomp-22-dev shellcheck)

# install_packages PACKAGE...
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "run: not Debian or Ubuntu, so these or their equivalents must be installed: $*" >&2
    return
  fi
  local package missing=() sudo=()
  for package in $(printf '%s\n' "$@" | sort -u); do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "run: installing ${missing[*]}" >&2
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# install_wheels NAME: installs tools/requirements/NAME.txt in build/tools/NAME, unless it is there.
install_wheels() {
  local requirements=$tools_source_directory/requirements/$1.txt target=$tools_directory/$1
  ! cmp -s "$requirements" "$target/requirements.txt" || return 0
  python3 -m pip --version &>/dev/null || install_packages python3-pip
  echo "run: installing the $1 wheels in $target" >&2
  python3 -m pip install --quiet --upgrade --target "$target" --requirement "$requirements" >&2
  cp "$requirements" "$target/requirements.txt"
}

install_cmake() {
  local version
  version=$(cmake --version 2>/dev/null | sed -n 's/^cmake version //p') || true
  ! printf '%s\n' 4.4 "$version" | sort --version-sort --check=quiet || return 0
  install_wheels cmake
  PATH=$tools_directory/cmake/cmake/data/bin:$PATH
}

install_cuda_toolkit() {
  ! command -v "${CUDACXX:-nvcc}" "${CUDA_PATH:-/usr/local/cuda}/bin/nvcc" >/dev/null || return 0
  install_wheels cuda
  local toolkit=$tools_directory/cuda/nvidia/cu13
  # A wheel cannot contain the symbolic links that CMake looks for.
  ln -sf libcudart.so.13 "$toolkit/lib/libcudart.so"
  ln -sf libcurand.so.10 "$toolkit/lib/libcurand.so"
  PATH=$toolkit/bin:$PATH
}

# install_toolchain PRESET [PACKAGE...]
install_toolchain() {
  local preset=$1
  shift
  [[ $preset != emulate* ]] || set -- "$@" "${emulator_packages[@]}"
  install_packages "${base_packages[@]}" "$@"
  install_cmake
  case $preset in
    cpu | sanitize) ;;
    emulate*) install_cuda_toolkit ;;
    *) if nvidia-smi --list-gpus &>/dev/null; then install_cuda_toolkit; fi ;;
  esac
}

# A virtual environment with pytest and the libraries that the tests and the benchmark import.
install_test_wheels() {
  local requirements=$tools_source_directory/requirements/test.txt target=$tools_directory/python
  ! cmp -s "$requirements" "$target/requirements.txt" || return 0
  echo "run: installing the tests' wheels in $target" >&2
  python3 -m venv "$target"
  "$target/bin/pip" install --quiet --requirement "$requirements" >&2
  cp "$requirements" "$target/requirements.txt"
}
