import { createRoot } from 'react-dom/client';
import { Link, useLocation } from 'wouter';
import { addressOf, useAddress } from './address';
import { needsToken, useQuery } from './api';
import { TokenForm } from './parts/TokenForm';
import { Authors } from './views/Authors';
import { Jobs } from './views/Jobs';
import { ModelFit } from './views/ModelFit';
import { Networks, NETWORKS, type NetworkList } from './views/Networks';
import { Overview } from './views/Overview';
import { Regression } from './views/Regression';
import { Study } from './views/Study';
import { Visibility } from './views/Visibility';

const VIEWS = [
  { path: '/', name: 'Networks', Page: Networks },
  { path: '/overview', name: 'Overview', Page: Overview, needsNetwork: true },
  { path: '/authors', name: 'Authors', Page: Authors, needsNetwork: true },
  { path: '/fit', name: 'Model fit', Page: ModelFit, needsNetwork: true },
  { path: '/regression', name: 'Regression', Page: Regression, needsNetwork: true },
  { path: '/visibility', name: 'Visibility', Page: Visibility },
  { path: '/study', name: 'Study', Page: Study },
  { path: '/jobs', name: 'Jobs', Page: Jobs },
];

function Explorer() {
  const [path, navigate] = useLocation();
  const { network, parameters } = useAddress();
  const { data, error } = useQuery<NetworkList>(NETWORKS, { refreshInterval: 5000 });
  const names = data?.networks.map(({ name }) => name) ?? [];
  const { Page, needsNetwork } = VIEWS.find((view) => view.path === path) ?? VIEWS[0];
  // A job's result outlives its network.
  const lacksNetwork =
    needsNetwork && !names.includes(network) && (path === '/overview' || !parameters.has('job'));

  function content() {
    if (needsToken(error)) return <TokenForm />;
    if (!data) return <p role="status">{error?.message ?? 'Loading…'}</p>;
    if (!lacksNetwork) return <Page key={network} />;
    return (
      <p>
        {network && `There is no network named ${network}. `}Choose a network at the top, or{' '}
        <Link href="/">import one</Link>.
      </p>
    );
  }
  return (
    <>
      <nav>
        <strong>Citeloom</strong>
        {VIEWS.map((view) => (
          <Link
            key={view.path}
            href={addressOf(view.path, { network })}
            aria-current={view.path === path ? 'page' : undefined}
          >
            {view.name}
          </Link>
        ))}
        <a href="/graphiql/">GraphiQL</a>
        <select
          aria-label="Network"
          value={network}
          onChange={({ target }) =>
            navigate(addressOf(needsNetwork ? path : '/overview', { network: target.value }))
          }
        >
          <option value="">Choose a network</option>
          {names.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </nav>
      <main>{content()}</main>
    </>
  );
}

createRoot(document.getElementById('explorer')!).render(<Explorer />);
