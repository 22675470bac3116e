import { decode } from "@alttiri/base85";
import text from "../pkg/engine.gz";

let unpacked: Promise<ArrayBuffer> | undefined;

/** The compiled engine, which the page carries inside itself. */
export function binary(): Promise<ArrayBuffer> {
  unpacked ??= unpack();
  return unpacked;
}

function unpack(): Promise<ArrayBuffer> {
  const packed = new Blob([decode(text.replaceAll("~", "<")) as Uint8Array<ArrayBuffer>]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
