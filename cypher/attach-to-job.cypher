MATCH (j:CiteloomJob {id: $id}) WHERE j.state IN ['RUNNING', 'SUCCEEDED']
MERGE (j)-[:MADE]->(a:Attachment {key: $key})
SET a.bytes = $bytes
