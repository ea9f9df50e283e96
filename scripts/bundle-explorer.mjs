// Bundles web/explorer, with its libraries, into dist/web.
import { build } from 'esbuild';

await build({
  entryPoints: ['main.tsx', 'style.css', 'index.html'].map((file) => `web/explorer/${file}`),
  loader: { '.html': 'copy' },
  outdir: 'dist/web',
  bundle: true,
  minify: true,
  logLevel: 'warning',
});
