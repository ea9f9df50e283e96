import { UserError } from '../../errors';
import { checkDesign, PAPER_POPULATION, type VisibilityDesign } from '../../models/visibility/design';
import { simulateVisibilityNetwork } from '../../models/visibility/visibilityNetwork';
import type { JobKind } from '../jobKind';

export interface SimulationOptions {
  name: string;
  seed: number;
  visibility?: Pick<VisibilityDesign, 'model' | 'references' | 'years'> | null;
}

function designOf({ visibility }: SimulationOptions): VisibilityDesign {
  if (!visibility) throw new UserError('Say what to simulate, for example with visibility: {}.');
  return { ...PAPER_POPULATION, ...visibility };
}

export const simulationJob: JobKind<SimulationOptions, { name: string }> = {
  target: ({ name }) => ({ name, replace: false }),

  check: (input) => checkDesign(designOf(input)),

  async run(input, job) {
    const network = await job.work(
      simulateVisibilityNetwork,
      { design: designOf(input), seed: input.seed },
      0.1,
    );
    await job.write(network, 'SIMULATED', 0.9);
    return { name: input.name };
  },
};
