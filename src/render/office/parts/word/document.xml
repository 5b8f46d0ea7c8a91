<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:wpg="http://schemas.microsoft.com/office/word/2010/wordprocessingGroup" xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape">
  <w:body>
    {{ body }}
    <w:sectPr>
      <w:headerReference w:type="default" r:id="{{ header }}"/>
      <w:footerReference w:type="default" r:id="{{ footer }}"/>
      <w:pgSz w:w="11906" w:h="16838"/>
      <w:pgMar w:top="1077" w:right="1023" w:bottom="1077" w:left="1023" w:header="510" w:footer="510" w:gutter="0"/>
    </w:sectPr>
  </w:body>
</w:document>
