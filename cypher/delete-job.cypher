MATCH (j:Job {id: $id}) WHERE j.owner IS NOT NULL
DETACH DELETE j
