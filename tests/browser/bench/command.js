// The command's time and memory.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../support/server.js";

/** Memory is the peak that Linux reports while it runs; elsewhere it is 0. */
export function runCommand(words) {
  const start = performance.now();
  const child = spawn(join(root, "target/release/relsift"), words, { stdio: "ignore" });
  let memory = 0;
  const watch = setInterval(() => {
    try {
      memory = Number(readFileSync(`/proc/${child.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]) * 1024;
    } catch {
      // It has ended, or this is not Linux.
    }
  }, 4);
  return new Promise((resolve, reject) =>
    child.on("exit", (code) => {
      clearInterval(watch);
      if (code === 0) resolve({ all: performance.now() - start, memory });
      else reject(new Error(`the command exited with ${code}`));
    }),
  );
}
