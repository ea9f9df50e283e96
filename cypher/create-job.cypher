CREATE (j:Job:CiteloomJob)
SET j = $job
