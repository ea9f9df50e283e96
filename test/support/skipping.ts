/** A `describe` for tests that need something from outside. Without it they say so and skip, except under CI. */
export function describeIf(present, lack) {
  return (name, tests) => {
    if (present) return describe(name, tests);
    if (process.env.CI) throw new Error(`CI may not skip "${name}", and ${lack}.`);
    process.stderr.write(`Skipping "${name}": ${lack}.\n`);
    return describe.skip(name, tests);
  };
}
