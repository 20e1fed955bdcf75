<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" class="Land" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="8" columns="4">
 <tileoffset x="0" y="0"/>
 <properties>
  <property name="notes" type="file" value="notes/ground.txt"/>
 </properties>
 <image source="art/ground.png" trans="ff00ff" width="72" height="36"/>
 <tile id="1" type="Water" probability="0.25">
  <properties>
   <property name="depth" type="int" value="3"/>
  </properties>
  <animation>
   <frame tileid="2" duration="100"/>
   <frame tileid="3" duration="300"/>
  </animation>
 </tile>
 <tile id="4">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <wangsets>
  <wangset name="Shore" type="corner" tile="-1">
   <wangcolor name="Sand" color="#ffcc00" tile="-1" probability="1"/>
   <wangcolor name="Sea" color="#0044ff" tile="-1" probability="0.5"/>
   <wangtile tileid="5" wangid="0,1,0,2,0,2,0,1"/>
  </wangset>
 </wangsets>
</tileset>
