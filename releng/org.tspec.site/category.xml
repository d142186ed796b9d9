<?xml version="1.0" encoding="UTF-8"?>
<site>
  <feature id="org.tspec.feature">
    <category name="tspec"/>
  </feature>
  <category-def name="tspec" label="TSpec"/>
</site>
