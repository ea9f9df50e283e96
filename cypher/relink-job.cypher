MATCH (j:CiteloomJob {id: $id})
SET j += $changes
RETURN j.id AS id
