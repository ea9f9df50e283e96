MATCH (j:CiteloomJob)
WHERE ($kind IS NULL OR j.kind = $kind)
  AND ($state IS NULL OR j.state = $state)
  AND ($network IS NULL OR j.network = $network)
  AND ($after IS NULL OR [j.createdAt, j.id] < [$after.createdAt, $after.id])
WITH j ORDER BY j.createdAt DESC, j.id DESC LIMIT toInteger($limit)
RETURN properties(j) AS value
