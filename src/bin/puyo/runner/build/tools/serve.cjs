// Runs a solution on one board after another, each in a new context. warm.rs has the protocol.
const { Console } = require("console");
const { EventEmitter } = require("events");
const fs = require("fs");
const { createRequire } = require("module");
const path = require("path");
const { Readable, Writable } = require("stream");
const vm = require("vm");

const STDIN = /^(0|(\.?\/)?dev\/stdin)$/;
const STDOUT = /^(1|\/dev\/stdout)$/;
const EXIT = Symbol("exit");
const GLOBALS = {
  Buffer,
  TextDecoder,
  TextEncoder,
  clearImmediate,
  clearInterval,
  clearTimeout,
  queueMicrotask,
  setImmediate,
  setInterval,
  setTimeout,
};

const file = path.resolve(process.argv[2]);
const source = fs.readFileSync(file, "utf8").replace(/^#!/, "//");
const wrapped = `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
const script = new vm.Script(wrapped, { filename: file });
const realRequire = createRequire(file);

/** One run: the solution's view of the world, and how it ended. */
class Run {
  constructor(input) {
    this.input = input;
    this.hasExited = false;
    const stdout = this.stream((chunk) => this.print(chunk));
    const stderr = this.stream(() => {});
    this.process = Object.assign(new EventEmitter(), {
      argv: [process.argv[0], file],
      cwd: process.cwd,
      env: { ...process.env },
      exit: (code) => {
        this.exit(code);
        throw EXIT;
      },
      hrtime: process.hrtime,
      memoryUsage: process.memoryUsage,
      nextTick: process.nextTick,
      platform: process.platform,
      stdin: Object.assign(new Readable({ read: () => this.feed() }), { fd: 0 }),
      stdout: Object.assign(stdout, { fd: 1 }),
      stderr,
    });
    this.console = new Console(stdout, stderr);
  }

  start() {
    const own = { fs: this.files(), process: this.process, console: this.console };
    const module = { exports: {} };
    const require = (name) => own[name.replace(/^node:/, "")] || realRequire(name);
    require.main = module;
    const context = vm.createContext({ ...GLOBALS, process: this.process, console: this.console });
    context.global = vm.runInContext("globalThis", context);
    const main = script.runInContext(context);
    main.call(module.exports, module.exports, require, module, file, path.dirname(file));
  }

  files() {
    const writing =
      (write) =>
      (target, data, ...rest) =>
        STDOUT.test(target) && rest.length === 0 ? this.print(data) : write(target, data, ...rest);
    return {
      ...fs,
      readFileSync: (name, options) => {
        if (!STDIN.test(name)) return fs.readFileSync(name, options);
        const encoding = options && (options.encoding || options);
        const bytes = this.take();
        return typeof encoding === "string" ? bytes.toString(encoding) : bytes;
      },
      writeFileSync: writing(fs.writeFileSync),
      writeSync: writing(fs.writeSync),
    };
  }

  take() {
    const bytes = this.input;
    this.input = Buffer.alloc(0);
    return bytes;
  }

  feed() {
    setImmediate(() => this.process.stdin.push(this.input.length > 0 ? this.take() : null));
  }

  stream(write) {
    return new Writable({
      write(chunk, _encoding, done) {
        write(chunk);
        done();
      },
    });
  }

  print(data) {
    return this.hasExited ? 0 : fs.writeSync(1, data);
  }

  exit(code = this.process.exitCode) {
    if (this.status !== undefined) return;
    this.status = Number(code || 0);
    try {
      this.process.emit("exit", this.status);
    } finally {
      this.hasExited = true;
    }
  }
}

let run;

// With nothing left to wait for, a run is over.
process.on("beforeExit", () =>
  setImmediate(() => {
    if (run) run.exit();
    fs.writeSync(1, `\0\0${run ? run.status : 0} ${process.resourceUsage().maxRSS * 1024}\0\n`);
    const request = Buffer.alloc(4096);
    const length = fs.readSync(0, request);
    if (length === 0) process.exit();
    run = new Run(Buffer.from(request.toString("latin1", 0, length - 1).replace(/ /g, "\n")));
    run.start();
  }),
);
process.on("uncaughtException", (error) => (run ? error === EXIT || run.exit(1) : process.exit(1)));
