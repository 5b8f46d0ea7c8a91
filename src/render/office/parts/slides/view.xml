<p:viewPr xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"/>
