# shellcheck shell=bash
# What the scripts of C, C#, WebAssembly and the proof of determinism share. They run in bindings/.

# from_debian PACKAGE...: installs those that are missing.
from_debian() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    local sudo=()
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# from_conda FOLDER PACKAGE...: makes an environment there, unless one is.
from_conda() {
    [ -d "$1/conda-meta" ] && return
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba, which fetches ${*:2} from conda-forge." >&2
        exit 1
    fi
    mkdir -p target
    micromamba create --yes --quiet --prefix "$1" --channel conda-forge "${@:2}"
}

# use_dotnet: puts the .NET SDK on the path. DOTNET_ROOT may name one.
use_dotnet() {
    if [ -z "${DOTNET_ROOT:-}" ]; then
        from_conda "$PWD/target/dotnet" dotnet-sdk=10.0.401
        export DOTNET_ROOT="$PWD/target/dotnet/lib/dotnet"
    fi
    export PATH="$DOTNET_ROOT:$PATH" DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
    export DOTNET_CLI_HOME="$PWD/target/dotnet-home" NUGET_PACKAGES="$PWD/target/nuget"
    export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
}

# linted CARGO_ARGUMENT...: runs cargo with clippy as the compiler of this workspace's own crates,
# which spares a second pass over their dependencies.
linted() {
    RUSTC_WORKSPACE_WRAPPER="$(rustc --print sysroot)/bin/clippy-driver" CLIPPY_ARGS=-Dwarnings cargo "$@"
}

# cross_build TARGET CARGO_ARGUMENT...: builds into target/cross with the oldest Rust that Mantlet
# supports. MANTLET_RUST may name the folder of a toolchain that has wasm32 and AArch64.
cross_build() (
    local rust="${MANTLET_RUST:-$PWD/target/rust}"
    [ -n "${MANTLET_RUST:-}" ] ||
        from_conda "$rust" {rust,rust-std-wasm32-unknown-unknown,rust-std-aarch64-unknown-linux-gnu}=1.94.0
    export PATH="$rust/bin:$PATH" CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc CARGO_INCREMENTAL=0
    # The same packages each time, so that all targets share one build of the macros.
    linted build --quiet --locked --target-dir target/cross --target "$@" -p mantlet-wasm -p mantlet-determinism
)

# with_simd128 COMMAND...: runs a build for wasm32 with its SIMD instructions.
with_simd128() {
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=-Ctarget-feature=+simd128 "$@"
}

# block PAGE LANGUAGE: prints the first fenced block of that language in a page of the manual.
block() {
    awk -v fence="\`\`\`$2" 'inside && /^```/ { exit } inside; $0 == fence { inside = 1 }' "../docs/$1"
}
