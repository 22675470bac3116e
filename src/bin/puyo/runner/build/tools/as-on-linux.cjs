// Loaded before a JavaScript solution. Solutions were written for a judge that ran on Linux, from
// the root folder: they read '/dev/stdin' or 'dev/stdin', often only if the platform is 'linux'.
const fs = require("fs");
const { readFileSync } = fs;

fs.readFileSync = (path, ...options) =>
  readFileSync(/^(\.?\/)?dev\/stdin$/.test(path) ? 0 : path, ...options);
Object.defineProperty(process, "platform", { value: "linux" });
