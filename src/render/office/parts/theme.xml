<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="liftreport">
  <a:themeElements>
    <a:clrScheme name="liftreport">
      <a:dk1><a:srgbClr val="1B232C"/></a:dk1>
      <a:lt1><a:srgbClr val="FFFFFF"/></a:lt1>
      <a:dk2><a:srgbClr val="566270"/></a:dk2>
      <a:lt2><a:srgbClr val="F4F6F8"/></a:lt2>
      <a:accent1><a:srgbClr val="{{ brand }}"/></a:accent1>
      <a:accent2><a:srgbClr val="{{ accent }}"/></a:accent2>
      <a:accent3><a:srgbClr val="0B62A4"/></a:accent3>
      <a:accent4><a:srgbClr val="BF4F08"/></a:accent4>
      <a:accent5><a:srgbClr val="00795C"/></a:accent5>
      <a:accent6><a:srgbClr val="A1458B"/></a:accent6>
      <a:hlink><a:srgbClr val="{{ accent }}"/></a:hlink>
      <a:folHlink><a:srgbClr val="{{ accent }}"/></a:folHlink>
    </a:clrScheme>
    <a:fontScheme name="liftreport">
      <a:majorFont><a:latin typeface="Arial"/><a:ea typeface="Yu Gothic"/><a:cs typeface="Arial"/></a:majorFont>
      <a:minorFont><a:latin typeface="Arial"/><a:ea typeface="Yu Gothic"/><a:cs typeface="Arial"/></a:minorFont>
    </a:fontScheme>
    {# The schema asks for three of each. #}
    <a:fmtScheme name="liftreport">
      <a:fillStyleLst>{% for _ in [1, 2, 3] %}<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>{% endfor %}</a:fillStyleLst>
      <a:lnStyleLst>{% for _ in [1, 2, 3] %}<a:ln w="9525"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>{% endfor %}</a:lnStyleLst>
      <a:effectStyleLst>{% for _ in [1, 2, 3] %}<a:effectStyle><a:effectLst/></a:effectStyle>{% endfor %}</a:effectStyleLst>
      <a:bgFillStyleLst>{% for _ in [1, 2, 3] %}<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>{% endfor %}</a:bgFillStyleLst>
    </a:fmtScheme>
  </a:themeElements>
</a:theme>
