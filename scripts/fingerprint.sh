#!/usr/bin/env bash
# Trunk's last step. It moves the release into a directory named after a hash of its contents, so that no cache can
# mix the files of two releases, and describes that release to the service worker.
set -euo pipefail
cd "$TRUNK_STAGING_DIR"

release=$(shasum --algorithm 256 -- * | shasum --algorithm 256 | cut -c 1-16)
# The page shows the download's progress against the uncompressed size.
worker_size=$(($(wc -c < unseen-worker_bg.wasm)))
page=$(sed -e "s|\"\./|\"./$release/|g" -e "s|WORKER_MODULE_SIZE|$worker_size|" index.html)
service_worker=$(< offline.js)
rm index.html offline.js
files=(*)
mkdir "$release"
mv -- "${files[@]}" "$release"

echo "$page" > index.html
cat > offline.js <<END
const RELEASE = {
  directory: "$release",
  files: [$(printf '"%s", ' "${files[@]}")],
  page: \`$(sed 's/[\\`$]/\\&/g' index.html)\`,
};
$service_worker
END
