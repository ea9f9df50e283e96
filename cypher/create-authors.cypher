UNWIND $rows AS row
CREATE (a:Author)
SET a = row, a.revision = $revision
RETURN collect(elementId(a)) AS ids
