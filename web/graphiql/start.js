/* global GraphiQL, React, ReactDOM */
const EXAMPLES = [
  `# "demo" is a simulated network. Press Ctrl-Enter to run this.
query Histories {
  network(name: "demo") {
    kind
    authors(first: 3) {
      nodes {
        name
        hIndexHistory { year hIndex }
      }
    }
  }
}`,
  `query PowerLaw {
  network(name: "demo") {
    degreeDistribution {
      powerLaw { exponent xMin vuong { verdict } }
    }
  }
}`,
  `mutation ModelFit {
  startModelFit(input: { network: "demo" }, waitSeconds: 60) {
    state
    result { topology { value lower upper } warnings }
  }
}`,
];

const url = new URL('../graphql', location.href).href;
const token = sessionStorage.getItem('token');
const headers = token ? { authorization: `Bearer ${token}` } : {};
const fetcher = GraphiQL.createFetcher({
  url,
  headers,
  subscriptionUrl: url.replace(/^http/, 'ws'),
  wsConnectionParams: headers,
  enableIncrementalDelivery: false,
});

// The explorer hands a query over in the address.
const { query, variables } = Object.fromEntries(new URLSearchParams(location.search));
const defaultTabs = query ? [{ query }] : EXAMPLES.map((example) => ({ query: example }));
const forgetful = { getItem: () => null, setItem() {}, removeItem() {}, clear() {}, length: 0 };
const properties = {
  fetcher,
  defaultTabs,
  variables,
  storage: query ? forgetful : undefined,
  defaultEditorToolsVisibility: Boolean(variables),
};
ReactDOM.createRoot(document.getElementById('graphiql')).render(React.createElement(GraphiQL, properties));
