// Runs a solution on one input after another, each in a new context. warm.rs has the protocol.
// The context has a small part of Node. A solution that reaches for more is left to a new process.
const { Console } = require("console");
const fs = require("fs");
const path = require("path");
const readline = require("readline");
const { Readable, Writable } = require("stream");
const vm = require("vm");

const STDIN = /^(0|(\.?\/)?dev\/stdin)$/;
const EXIT = Symbol("exit");

const file = path.resolve(process.argv[2]);
const source = fs.readFileSync(file, "utf8").replace(/^#!/, "//");
// These lead to objects that all runs share, or tell them from the context's own.
if (/\bimport\b|__proto__|PrototypeOf|\.constructor|instanceof/.test(source)) process.exit(1);
const wrapped = `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
const script = new vm.Script(wrapped, { filename: file });

const builtIn = new Set(vm.runInNewContext("Object.getOwnPropertyNames(globalThis)"));
const lacking = Object.getOwnPropertyNames(globalThis).filter((name) => !builtIn.has(name));
// As an accessor for each name would be slow to make, a context gets those that the source has.
const mentioned = lacking.filter(
  (name) => /global|eval|Function|this\[/.test(source) || source.includes(name),
);

function reply(status) {
  fs.writeSync(1, `\0\0${status} ${process.resourceUsage().maxRSS * 1024}\0\n`);
}

/** It does not return, so the solution cannot catch it and go on. */
function giveUp() {
  reply("?");
  process.exit();
}

/** An object that has only these members, and gives up at any other use. */
function only(members) {
  return new Proxy(members, {
    get: (_, name) => (Object.hasOwn(members, name) ? members[name] : giveUp()),
    set: giveUp,
    has: giveUp,
    ownKeys: giveUp,
    defineProperty: giveUp,
    deleteProperty: giveUp,
  });
}

/** One run: the solution's view of the world, and how it ended. */
class Run {
  constructor(input) {
    this.input = input;
    this.status = undefined;
    const stdout = this.stream(1);
    const stderr = this.stream(2);
    const { log, error } = new Console(stdout, stderr);
    this.console = only({ log, error });
    this.process = only({
      argv: [process.argv[0], file],
      env: { ...process.env },
      exit: (code = 0) => {
        if (code !== 0) giveUp();
        this.status ??= 0;
        throw EXIT;
      },
      platform: process.platform,
      stdin: Object.assign(new Readable({ read: () => this.feed() }), { fd: 0 }),
      stdout,
      stderr,
    });
  }

  start() {
    const libraries = {
      fs: only({ readFileSync: (name, options) => this.read(name, options) }),
      process: this.process,
      readline: only({ createInterface: (...settings) => readline.createInterface(...settings) }),
    };
    const require = (name) => only(libraries)[name.replace(/^node:/, "")];
    const module = { exports: {} };
    require.main = module;
    const globals = { process: this.process, console: this.console };
    for (const name of mentioned.filter((name) => name !== "process")) {
      const own = (value) => Object.defineProperty(globals, name, { value, writable: true });
      Object.defineProperty(globals, name, { get: giveUp, set: own, configurable: true });
    }
    const main = script.runInContext(vm.createContext(globals));
    main.call(module.exports, module.exports, require, module, file, path.dirname(file));
  }

  read(name, options) {
    if (!STDIN.test(name)) giveUp();
    const encoding = options?.encoding ?? options;
    const bytes = this.take();
    return typeof encoding === "string" ? bytes.toString(encoding) : bytes;
  }

  take() {
    const bytes = this.input;
    this.input = Buffer.alloc(0);
    return bytes;
  }

  feed() {
    setImmediate(() => this.process.stdin.push(this.input.length > 0 ? this.take() : null));
  }

  stream(fd) {
    const write = (chunk, _encoding, done) => {
      if (this.status === undefined) fs.writeSync(fd, chunk);
      done();
    };
    return Object.assign(new Writable({ write }), { fd });
  }

  crash(error) {
    if (this.status !== undefined) return;
    this.status = 1;
    // The trace tells one crash from another.
    fs.writeSync(2, String(error?.stack));
  }
}

let run;

// With nothing left to wait for, a run is over.
process.on("beforeExit", () =>
  setImmediate(() => {
    reply(run?.status ?? 0);
    const request = Buffer.alloc(4096);
    const length = fs.readSync(0, request);
    if (length === 0) process.exit();
    // A small buffer would be a window on a pool that holds earlier inputs.
    const input = Buffer.alloc((length - 1) / 2, request.toString("latin1", 0, length - 1), "hex");
    run = new Run(input);
    run.start();
  }),
);
process.on("uncaughtException", (error) => (run ? run.crash(error) : process.exit(1)));
