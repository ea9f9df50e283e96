UNWIND $rows AS row
CREATE (p:Paper)
SET p = row, p.revision = $revision
RETURN collect(elementId(p)) AS ids
