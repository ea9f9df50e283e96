import { api, cypher, eventually, uniqueName } from '../support/api';

const list = async (args) =>
  (
    await api.ask(
      `{ jobs(${args}) { nodes { id kind state progress input seed revision } pageInfo { hasNextPage endCursor } } }`,
    )
  ).jobs;
const deleteJob = async (id) => (await api.ask(`mutation { deleteJob(id: "${id}") }`)).deleteJob;

test('jobs are listed newest first, a page at a time, and can be deleted', async () => {
  const { name } = await api.importFiles(['id,year,references\na,2000,\nb,2001,a']);
  const { revision } = await api.network(name, 'revision');
  const input = { network: name, filter: { from: '2000-03' }, asOf: '2001', seed: 9, replicates: 1 };
  const { id } = await api.startJob('startPowerLawTest', input);

  const { nodes, pageInfo } = await list(`network: "${name}", first: 1`);
  expect(nodes).toMatchObject([{ id, kind: 'PowerLawTestJob', input, seed: 9, revision }]);
  expect(pageInfo.hasNextPage).toBe(true);
  expect((await list(`network: "${name}", kind: ImportJob, state: SUCCEEDED`)).nodes).toHaveLength(1);
  expect((await list(`network: "${name}", state: CANCELLED`)).nodes).toEqual([]);

  await cypher('MATCH (j:Job {id: $id}) CREATE (j)-[:MADE]->(:Attachment {key: $id})', { id });
  expect([await deleteJob(id), await deleteJob(id)]).toEqual([true, false]);
  expect(await cypher('MATCH (a:Attachment {key: $id}) RETURN a', { id })).toEqual([]);
  const rest = await list(`network: "${name}", after: "${pageInfo.endCursor}"`);
  expect(rest).toMatchObject({
    nodes: [{ kind: 'ImportJob', seed: null, revision }],
    pageInfo: { hasNextPage: false },
  });
  await deleteJob(rest.nodes[0].id);
  expect(await api.network(name, 'paperCount')).toEqual({ paperCount: 2 });
  await expect(list('after: "nonsense"')).rejects.toThrow('not a cursor');
});

test('a running job shows its progress, and is not deleted', async () => {
  const { id } = await api.startJob(
    'startPowerLawTest',
    { network: 'demo', replicates: 100_000 },
    '__typename',
    0,
  );
  await eventually(async () =>
    (await list('state: RUNNING')).nodes.some((job) => job.id === id && job.progress > 0),
  );
  await expect(deleteJob(id)).rejects.toMatchObject({ code: 'CONFLICT' });
  await api.ask(`mutation { cancelJob(id: "${id}") { id } }`);
  expect(await deleteJob(id)).toBe(true);
});

test("another application's Job nodes are neither listed nor deleted", async () => {
  const id = uniqueName();
  await cypher("CREATE (:Job {id: $id, network: $id, state: 'FAILED'})", { id });
  expect([(await list(`network: "${id}"`)).nodes, await deleteJob(id)]).toEqual([[], false]);
  expect(await cypher('MATCH (j:Job {id: $id}) DELETE j RETURN 1', { id })).toHaveLength(1);
});
