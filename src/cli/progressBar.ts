import { Presets, SingleBar } from 'cli-progress';

export interface ProgressBar {
  update: (fraction: number) => void;
  stop: () => void;
}

/** A bar on standard error that appears with its first update and ends at 100 %. Only a terminal shows it. */
export function progressBar(label: string): ProgressBar {
  const format = `${label} {bar} {percentage}% {duration_formatted}`;
  const bar = new SingleBar(
    { format, barsize: 30, stopOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  let started = false;
  return {
    update(fraction) {
      if (!started) bar.start(1, 0);
      started = true;
      bar.update(fraction);
    },
    stop: () => bar.stop(),
  };
}
