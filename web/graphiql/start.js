/* global GraphiQL, React, ReactDOM */
const url = new URL('../graphql', location.href).href;

const defaultQuery = `# "demo" is a simulated network. Press Ctrl-Enter to run this.
{
  network(name: "demo") {
    kind
    paperCount
    authors(first: 3) {
      nodes {
        name
        hIndex
        hIndexHistory { year hIndex }
      }
    }
  }
}
`;

const fetcher = GraphiQL.createFetcher({
  url,
  subscriptionUrl: url.replace(/^http/, 'ws'),
  enableIncrementalDelivery: false,
});
ReactDOM.createRoot(document.getElementById('graphiql')).render(
  React.createElement(GraphiQL, { fetcher, defaultQuery }),
);
