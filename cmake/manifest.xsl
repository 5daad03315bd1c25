<?xml version="1.0"?>
<!-- Turns a manifest into CMake variables. Bracket arguments keep its text from being run. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="text"/>
  <xsl:template match="/entry">
    <xsl:for-each select="name | title | cflags/flag | files/file | libraries/library |
                          qatests/qatest | required_dependencies/dependency">
      <xsl:value-of select="concat('list(APPEND manifest_', name(),
                                   ' [==[', normalize-space(), ']==])&#10;')"/>
    </xsl:for-each>
    <xsl:value-of select="concat('set(manifest_qatest_count ', count(qatests/qatest), ')&#10;')"/>
  </xsl:template>
</xsl:stylesheet>
