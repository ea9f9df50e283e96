/** Runs steps on this thread. */
export const inlineWork = async (step, input) => step(input, () => {});
