// @ts-check
// Prints the checksums of the wasm that is named, as the native program does. It gives the wasm no
// imports, so none of JavaScript's maths can take part.

import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
for (const name of ["maths", "physics", "swarm"]) {
  const checksum = /** @type {() => bigint} */ (instance.exports[`checksum_of_${name}`]);
  console.log(name, BigInt.asUintN(64, checksum()).toString(16).padStart(16, "0"));
}
