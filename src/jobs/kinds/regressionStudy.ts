import { checkStudy, type StudyDesign } from '../../stats/regressionStudy/design';
import { runStudy } from '../../stats/regressionStudy/runStudy';
import type { JobKind } from '../jobKind';

export const regressionStudyJob: JobKind<StudyDesign, object> = {
  check: checkStudy,
  run: (input, job) => runStudy(input, job.work),
};
