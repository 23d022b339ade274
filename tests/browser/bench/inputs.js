// Made-up inputs of any size.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** Ten copies in which every note is distinct: each is a project of its own, with words of its own. */
export const tenfold = (folder, files) =>
  times(10, (copy) =>
    files.map((path) => {
      const text = readFileSync(path, "utf8").replaceAll(/(github\.com\/[\w.-]+\/[\w.-]+)\/(pull|issues)\//g, `$1${copy}/$2/`);
      return write(join(folder, `${"abcdefghij"[copy]}-${basename(path)}`), text.replaceAll(/^(\s*[-*] [A-Z]\w+ )/gm, `$1c${copy} `));
    }),
  ).flat();

/** A folder of manifests of 10 kB, each with one API that goes. */
export function ownFiles(folder, count) {
  const container = (at) => `  - name: boat-${at}\n    image: example.org/boat:1.${at}\n    args:\n    - --address=0.0.0.0\n    - --tide-table=/var/tides/${at}\n`;
  const manifest = `apiVersion: batch/v1beta1\nkind: CronJob\nspec:\n  containers:\n${times(88, container).join("")}`;
  times(count, (at) => write(join(folder, `own-${count}/${at % 100}/${at}.yaml`), manifest));
  return join(folder, `own-${count}`);
}

/** Two lock files, with each package's thirty releases of notes in `vendor`. */
export function packages(folder, count) {
  const project = join(folder, `packages-${count}`);
  const own = `[[package]]\nname = "fleet"\nversion = "0.1.0"\ndependencies = [${times(count, (at) => `"boat${at}"`).join(", ")}]\n`;
  const locked = (version) => times(count, (at) => `[[package]]\nname = "boat${at}"\nversion = "${version}"\nsource = "registry+a"\n`);
  const lock = (name, version) => write(join(project, name), [...locked(version), own].join("\n"));
  const release = (at, minor) => `## 1.${minor}.0\n\n${times(6, (note) => `- Fix winch ${note} of boat ${at} at berth ${minor} (#${minor * 10 + note + 1})\n`).join("")}\n`;
  const notes = times(count, (at) => write(join(project, `vendor/boat${at}/CHANGELOG.md`), times(30, (age) => release(at, 29 - age)).join("")));
  return { locks: ["--before", lock("old.lock", "1.20.0"), "--after", lock("Cargo.lock", "1.29.0")], notes };
}


/** Two lock files of pnpm, with each package's notes in its store. */
export function pnpmStore(folder, count) {
  const project = join(folder, `store-${count}`);
  const entries = (version) => times(count, (at) => `  boat${at}@${version}: {}\n`).join("");
  const lock = (name, version) => write(join(project, name), `lockfileVersion: '9.0'\npackages:\n${entries(version)}snapshots:\n${entries(version)}`);
  times(count, (at) => write(join(project, `node_modules/.pnpm/boat${at}@1.1.0/node_modules/boat${at}/CHANGELOG.md`), "## 1.1.0\n- Tow\n## 1.0.0\n- First\n"));
  return ["--before", lock("old.yaml", "1.0.0"), "--after", lock("pnpm-lock.yaml", "1.1.0")];
}
