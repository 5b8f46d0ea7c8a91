<w:fonts xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:font w:name="Arial"><w:family w:val="swiss"/></w:font>
  <w:font w:name="Courier New"><w:family w:val="modern"/></w:font>
</w:fonts>
