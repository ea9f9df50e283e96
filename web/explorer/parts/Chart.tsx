import * as Plot from '@observablehq/plot';
import { useEffect, useRef } from 'react';
import { csvOf } from '../../../src/export/csv';

/** After Okabe and Ito, whose colours stay apart under colour blindness. The blue is lighter, to show on a dark page. */
export const COLOURS = [
  '#1784c7',
  '#e69f00',
  '#009e73',
  '#cc79a7',
  '#56b4e9',
  '#d55e00',
  '#8c8c8c',
  '#b8ac00',
];

interface Props extends Omit<Plot.PlotOptions, 'title' | 'color'> {
  title: string;
  /** What the CSV holds. */
  rows: object[];
  /** The names of the colours, in order. */
  series?: string[];
}

export function Chart({ title, rows, series, ...options }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = holder.current!;
    let drawnWidth = 0;
    const observer = new ResizeObserver(() => {
      if (element.clientWidth === drawnWidth) return;
      const plot = Plot.plot({
        width: (drawnWidth = element.clientWidth),
        height: 280,
        marginTop: 28,
        marginLeft: 52,
        marginBottom: 40,
        style: { fontSize: '12px' },
        ariaLabel: title,
        color: series && { domain: series, range: COLOURS, legend: true },
        ...options,
        y: { grid: true, ...options.y },
      });
      element.replaceChildren(plot);
    });
    observer.observe(element);
    return () => observer.disconnect();
  });

  const saveCsv = async () => {
    const columns = [...new Set(rows.flatMap(Object.keys))];
    const cells = rows.map((row) => columns.map((name) => (row as Record<string, unknown>)[name]));
    for await (const text of csvOf([[columns, ...cells]])) save(`${title}.csv`, text);
  };
  return (
    <figure className="card">
      <figcaption className="row">
        <h2>{title}</h2>
        <button
          className="quiet"
          aria-label={`${title} as SVG`}
          onClick={() => save(`${title}.svg`, svgOf(holder.current!, series))}
        >
          SVG
        </button>
        <button className="quiet" aria-label={`${title} as CSV`} onClick={() => void saveCsv()}>
          CSV
        </button>
      </figcaption>
      <div ref={holder} />
    </figure>
  );
}

/** On the page the legend is HTML, so a file needs its own. */
function svgOf(holder: Element, series: string[] = []): string {
  const svg = holder.querySelector('svg[aria-label]')!.cloneNode(true) as SVGSVGElement;
  const [width, height] = [Number(svg.getAttribute('width')), Number(svg.getAttribute('height'))];
  series.forEach((name, at) => {
    const label = svg.appendChild(document.createElementNS(svg.namespaceURI, 'text'));
    label.textContent = `■ ${name}`;
    const attributes = {
      x: 52,
      y: height + 16 * (at + 1),
      fill: COLOURS[at % COLOURS.length],
      'text-anchor': 'start',
    };
    for (const [attribute, value] of Object.entries(attributes)) label.setAttribute(attribute, String(value));
  });
  const fullHeight = height + 16 * series.length + 6;
  svg.setAttribute('height', String(fullHeight));
  svg.setAttribute('viewBox', `0 0 ${width} ${fullHeight}`);
  return new XMLSerializer().serializeToString(svg);
}

function save(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
