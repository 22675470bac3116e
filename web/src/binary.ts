import dataUrl from "../pkg/engine.gz?url&inline";

let unpacked: Promise<ArrayBuffer> | undefined;

/** The compiled engine, which the page carries inside itself. */
export function binary(): Promise<ArrayBuffer> {
  unpacked ??= new Response(
    new Blob([packed()]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  return unpacked;
}

function packed(): Uint8Array<ArrayBuffer> {
  const letters = atob(dataUrl.slice(dataUrl.indexOf(",") + 1));
  const bytes = new Uint8Array(letters.length);
  // `Uint8Array.from` would hold the first screen up.
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}
