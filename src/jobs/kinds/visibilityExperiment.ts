import { classesOf, type ProductivityLaw } from '../../models/visibility/design';
import { checkExperiment, runExperiment, type Experiment } from '../../models/visibility/experiment';
import type { JobKind } from '../jobKind';

export interface ExperimentOptions extends Omit<Experiment, 'classes'> {
  productivity: ProductivityLaw;
}

const experimentOf = (input: ExperimentOptions): Experiment => ({
  ...input,
  classes: classesOf(input.productivity),
});

export const visibilityExperimentJob: JobKind<ExperimentOptions, object> = {
  check: (input) => checkExperiment(experimentOf(input)),
  run: (input, job) => runExperiment(experimentOf(input), job.work),
};
