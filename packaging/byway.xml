<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-byway-save">
    <comment>byway save</comment>
    <icon name="byway"/>
    <glob pattern="*.byway"/>
    <magic priority="50">
      <match type="string" offset="0" value="\x89byway\r\n"/>
    </magic>
  </mime-type>
</mime-info>
