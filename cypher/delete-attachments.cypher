MATCH (j:Job {id: $id})-[:MADE]->(a:Attachment) WHERE j.owner IS NOT NULL
DETACH DELETE a
