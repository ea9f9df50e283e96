MATCH (j:Job {id: $id}) WHERE j.owner IS NOT NULL
MERGE (j)-[:MADE]->(a:Attachment {key: $key})
SET a.bytes = $bytes
