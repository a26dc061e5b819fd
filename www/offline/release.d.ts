/** `scripts/fingerprint.sh` prepends this constant to `offline.js`. `page` is the text of `index.html`. */
declare const RELEASE: { directory: string; files: string[]; page: string };
