// Reads a JSON list of ABAP programs, runs each with abaplint's transpiler, and prints the list of what they write.

const { readFileSync } = require("node:fs");
const { Transpiler } = require("@abaplint/transpiler");
const { ABAP, MemoryConsole } = require("@abaplint/runtime");

// The runtime expects SAP's exception classes from its user. Each comes after its parent.
const PARENTS = {
  cx_root: null,
  cx_static_check: "cx_root",
  cx_dynamic_check: "cx_root",
  cx_sy_arithmetic_error: "cx_dynamic_check",
  cx_sy_zerodivide: "cx_sy_arithmetic_error",
  cx_sy_arithmetic_overflow: "cx_sy_arithmetic_error",
  cx_sy_arg_out_of_domain: "cx_sy_arithmetic_error",
  cx_sy_conversion_error: "cx_dynamic_check",
  cx_sy_conversion_no_number: "cx_sy_conversion_error",
  cx_sy_conversion_overflow: "cx_sy_conversion_error",
  cx_sy_range_out_of_bounds: "cx_dynamic_check",
  cx_sy_itab_line_not_found: "cx_dynamic_check",
  cx_sy_itab_duplicate_key: "cx_dynamic_check",
  cx_sy_strg_par_val: "cx_dynamic_check",
  cx_sy_replace_infinite_loop: "cx_dynamic_check",
};
const CLASSES = Object.entries(PARENTS).map(([name, parent]) => ({
  filename: `${name}.clas.abap`,
  contents: `CLASS ${name} DEFINITION PUBLIC ${parent ? `INHERITING FROM ${parent}` : ""}. ENDCLASS.
             CLASS ${name} IMPLEMENTATION. ENDCLASS.`,
}));
const AsyncFunction = (async () => {}).constructor;

async function outputOf(program) {
  const files = [...CLASSES, { filename: "zprogram.prog.abap", contents: program }];
  const { objects } = await new Transpiler().runRaw(files);
  const code = objects.map((object) => object.chunk.getCode()).join("\n");
  const console = new MemoryConsole();
  globalThis.abap = new ABAP({ console });
  // The runtime has one set of system fields for all its instances, and clears only some.
  for (const field of ["fdpos", "tfill"]) abap.builtin.sy.get()[field].set(0);
  await new AsyncFunction(code)();
  return console.get();
}

async function main() {
  const outputs = [];
  for (const program of JSON.parse(readFileSync(0, "utf8"))) {
    outputs.push(await outputOf(program).catch((error) => `fails: ${error.message || error.constructor.name}`));
  }
  process.stdout.write(JSON.stringify(outputs));
}

main();
