# shellcheck shell=bash
# Downloads Debian's sources and its ARM64 packages. apt keeps their indices under build/, so the machine's own stay as
# they are.

debian=$PWD/build/libraries/debian

# private_apt INDEX ARGUMENTS... runs apt-get on the index "sources" or "arm64".
private_apt() {
  local state=$debian/$1-index
  local options=(--quiet=2 -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
    -o Dir::Etc::sourcelist="$state/sources.list" -o Dir::Etc::sourceparts=/dev/null -o Dir::State::status=/dev/null
    -o Dir::State::lists="$state/lists" -o Dir::Cache="$state/cache" -o Acquire::Languages=none
    -oAcquire::IndexTargets::{deb::Contents-deb,deb-src::Contents-dsc}::DefaultEnabled=false)
  if [[ ! -f $state/ready ]]; then
    local archive
    # shellcheck disable=SC2016 # apt fills that in.
    archive=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    : "${archive:?apt knows no Debian archive. This needs Debian, after apt-get update}"
    mkdir -p "$state/lists/partial" "$state/cache/archives/partial"
    case $1 in
      sources) printf 'deb-src %s %s main\n' "$archive" bookworm "$archive" trixie ;;
      arm64) echo "deb $archive $(. /etc/os-release && echo "$VERSION_CODENAME") main" ;;
    esac >"$state/sources.list"
    apt-get "${options[@]}" update >&2
    touch "$state/ready"
  fi
  mkdir -p "$debian/$1"
  (cd "$debian/$1" && apt-get "${options[@]}" "${@:2}" >&2)
}

# unpack_arm64 FOLDER PACKAGES... unpacks those packages, and all that they depend on.
unpack_arm64() {
  private_apt arm64 install --download-only --no-install-recommends --yes "${@:2}"
  for package in "$debian"/arm64-index/cache/archives/*.deb; do dpkg-deb --extract "$package" "$1"; done
  # A path or a link that starts at the root would lead to the machine's own files.
  find "$1" -name '*.cmake' -exec sed -i "s|\"/usr/lib/aarch64-linux-gnu/lib|\"$1/usr/lib/aarch64-linux-gnu/lib|g" {} +
  find "$1" -type l -lname '/*' ! -lname "$1/*" -printf '%p\0%l\0' |
    while IFS= read -rd '' link && IFS= read -rd '' target; do ln -sfn "$1$target" "$link"; done
}

# unpack_source PACKAGE/RELEASE FOLDER leaves the source there, with Debian's patches.
unpack_source() {
  private_apt sources source --only-source --download-only "$1"
  dpkg-source -q --no-check --no-copy --extract "$debian/sources/${1%/*}_"*.dsc "$2"
}
