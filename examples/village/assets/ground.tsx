<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="1232" columns="56">
 <image source="ground.png" width="896" height="352"/>
 <tile id="336"><animation><frame tileid="336" duration="380"/><frame tileid="392" duration="380"/><frame tileid="448" duration="380"/><frame tileid="504" duration="380"/></animation></tile>
 <tile id="337"><animation><frame tileid="337" duration="380"/><frame tileid="393" duration="380"/><frame tileid="449" duration="380"/><frame tileid="505" duration="380"/></animation></tile>
 <tile id="338"><animation><frame tileid="338" duration="380"/><frame tileid="394" duration="380"/><frame tileid="450" duration="380"/><frame tileid="506" duration="380"/></animation></tile>
 <tile id="339"><animation><frame tileid="339" duration="380"/><frame tileid="395" duration="380"/><frame tileid="451" duration="380"/><frame tileid="507" duration="380"/></animation></tile>
 <tile id="340"><animation><frame tileid="340" duration="380"/><frame tileid="396" duration="380"/><frame tileid="452" duration="380"/><frame tileid="508" duration="380"/></animation></tile>
 <tile id="341"><animation><frame tileid="341" duration="380"/><frame tileid="397" duration="380"/><frame tileid="453" duration="380"/><frame tileid="509" duration="380"/></animation></tile>
 <tile id="342"><animation><frame tileid="342" duration="380"/><frame tileid="398" duration="380"/><frame tileid="454" duration="380"/><frame tileid="510" duration="380"/></animation></tile>
 <tile id="343"><animation><frame tileid="343" duration="380"/><frame tileid="399" duration="380"/><frame tileid="455" duration="380"/><frame tileid="511" duration="380"/></animation></tile>
 <tile id="344"><animation><frame tileid="344" duration="380"/><frame tileid="400" duration="380"/><frame tileid="456" duration="380"/><frame tileid="512" duration="380"/></animation></tile>
 <tile id="345"><animation><frame tileid="345" duration="380"/><frame tileid="401" duration="380"/><frame tileid="457" duration="380"/><frame tileid="513" duration="380"/></animation></tile>
 <tile id="346"><animation><frame tileid="346" duration="380"/><frame tileid="402" duration="380"/><frame tileid="458" duration="380"/><frame tileid="514" duration="380"/></animation></tile>
 <tile id="347"><animation><frame tileid="347" duration="380"/><frame tileid="403" duration="380"/><frame tileid="459" duration="380"/><frame tileid="515" duration="380"/></animation></tile>
 <tile id="348"><animation><frame tileid="348" duration="380"/><frame tileid="404" duration="380"/><frame tileid="460" duration="380"/><frame tileid="516" duration="380"/></animation></tile>
 <tile id="349"><animation><frame tileid="349" duration="380"/><frame tileid="405" duration="380"/><frame tileid="461" duration="380"/><frame tileid="517" duration="380"/></animation></tile>
 <tile id="350"><animation><frame tileid="350" duration="380"/><frame tileid="406" duration="380"/><frame tileid="462" duration="380"/><frame tileid="518" duration="380"/></animation></tile>
 <tile id="351"><animation><frame tileid="351" duration="380"/><frame tileid="407" duration="380"/><frame tileid="463" duration="380"/><frame tileid="519" duration="380"/></animation></tile>
 <tile id="352"><animation><frame tileid="352" duration="380"/><frame tileid="408" duration="380"/><frame tileid="464" duration="380"/><frame tileid="520" duration="380"/></animation></tile>
 <tile id="353"><animation><frame tileid="353" duration="380"/><frame tileid="409" duration="380"/><frame tileid="465" duration="380"/><frame tileid="521" duration="380"/></animation></tile>
 <tile id="354"><animation><frame tileid="354" duration="380"/><frame tileid="410" duration="380"/><frame tileid="466" duration="380"/><frame tileid="522" duration="380"/></animation></tile>
 <tile id="355"><animation><frame tileid="355" duration="380"/><frame tileid="411" duration="380"/><frame tileid="467" duration="380"/><frame tileid="523" duration="380"/></animation></tile>
 <tile id="356"><animation><frame tileid="356" duration="380"/><frame tileid="412" duration="380"/><frame tileid="468" duration="380"/><frame tileid="524" duration="380"/></animation></tile>
 <tile id="357"><animation><frame tileid="357" duration="380"/><frame tileid="413" duration="380"/><frame tileid="469" duration="380"/><frame tileid="525" duration="380"/></animation></tile>
 <tile id="358"><animation><frame tileid="358" duration="380"/><frame tileid="414" duration="380"/><frame tileid="470" duration="380"/><frame tileid="526" duration="380"/></animation></tile>
 <tile id="359"><animation><frame tileid="359" duration="380"/><frame tileid="415" duration="380"/><frame tileid="471" duration="380"/><frame tileid="527" duration="380"/></animation></tile>
 <tile id="360"><animation><frame tileid="360" duration="380"/><frame tileid="416" duration="380"/><frame tileid="472" duration="380"/><frame tileid="528" duration="380"/></animation></tile>
 <tile id="361"><animation><frame tileid="361" duration="380"/><frame tileid="417" duration="380"/><frame tileid="473" duration="380"/><frame tileid="529" duration="380"/></animation></tile>
 <tile id="362"><animation><frame tileid="362" duration="380"/><frame tileid="418" duration="380"/><frame tileid="474" duration="380"/><frame tileid="530" duration="380"/></animation></tile>
 <tile id="363"><animation><frame tileid="363" duration="380"/><frame tileid="419" duration="380"/><frame tileid="475" duration="380"/><frame tileid="531" duration="380"/></animation></tile>
 <tile id="364"><animation><frame tileid="364" duration="380"/><frame tileid="420" duration="380"/><frame tileid="476" duration="380"/><frame tileid="532" duration="380"/></animation></tile>
 <tile id="365"><animation><frame tileid="365" duration="380"/><frame tileid="421" duration="380"/><frame tileid="477" duration="380"/><frame tileid="533" duration="380"/></animation></tile>
 <tile id="366"><animation><frame tileid="366" duration="380"/><frame tileid="422" duration="380"/><frame tileid="478" duration="380"/><frame tileid="534" duration="380"/></animation></tile>
 <tile id="367"><animation><frame tileid="367" duration="380"/><frame tileid="423" duration="380"/><frame tileid="479" duration="380"/><frame tileid="535" duration="380"/></animation></tile>
 <tile id="368"><animation><frame tileid="368" duration="380"/><frame tileid="424" duration="380"/><frame tileid="480" duration="380"/><frame tileid="536" duration="380"/></animation></tile>
 <tile id="369"><animation><frame tileid="369" duration="380"/><frame tileid="425" duration="380"/><frame tileid="481" duration="380"/><frame tileid="537" duration="380"/></animation></tile>
 <tile id="370"><animation><frame tileid="370" duration="380"/><frame tileid="426" duration="380"/><frame tileid="482" duration="380"/><frame tileid="538" duration="380"/></animation></tile>
 <tile id="371"><animation><frame tileid="371" duration="380"/><frame tileid="427" duration="380"/><frame tileid="483" duration="380"/><frame tileid="539" duration="380"/></animation></tile>
 <tile id="372"><animation><frame tileid="372" duration="380"/><frame tileid="428" duration="380"/><frame tileid="484" duration="380"/><frame tileid="540" duration="380"/></animation></tile>
 <tile id="373"><animation><frame tileid="373" duration="380"/><frame tileid="429" duration="380"/><frame tileid="485" duration="380"/><frame tileid="541" duration="380"/></animation></tile>
 <tile id="374"><animation><frame tileid="374" duration="380"/><frame tileid="430" duration="380"/><frame tileid="486" duration="380"/><frame tileid="542" duration="380"/></animation></tile>
 <tile id="375"><animation><frame tileid="375" duration="380"/><frame tileid="431" duration="380"/><frame tileid="487" duration="380"/><frame tileid="543" duration="380"/></animation></tile>
 <tile id="376"><animation><frame tileid="376" duration="380"/><frame tileid="432" duration="380"/><frame tileid="488" duration="380"/><frame tileid="544" duration="380"/></animation></tile>
 <tile id="377"><animation><frame tileid="377" duration="380"/><frame tileid="433" duration="380"/><frame tileid="489" duration="380"/><frame tileid="545" duration="380"/></animation></tile>
 <tile id="378"><animation><frame tileid="378" duration="380"/><frame tileid="434" duration="380"/><frame tileid="490" duration="380"/><frame tileid="546" duration="380"/></animation></tile>
 <tile id="379"><animation><frame tileid="379" duration="380"/><frame tileid="435" duration="380"/><frame tileid="491" duration="380"/><frame tileid="547" duration="380"/></animation></tile>
 <tile id="380"><animation><frame tileid="380" duration="380"/><frame tileid="436" duration="380"/><frame tileid="492" duration="380"/><frame tileid="548" duration="380"/></animation></tile>
 <tile id="381"><animation><frame tileid="381" duration="380"/><frame tileid="437" duration="380"/><frame tileid="493" duration="380"/><frame tileid="549" duration="380"/></animation></tile>
 <tile id="382"><animation><frame tileid="382" duration="380"/><frame tileid="438" duration="380"/><frame tileid="494" duration="380"/><frame tileid="550" duration="380"/></animation></tile>
 <tile id="383"><animation><frame tileid="383" duration="380"/><frame tileid="439" duration="380"/><frame tileid="495" duration="380"/><frame tileid="551" duration="380"/></animation></tile>
 <tile id="384"><animation><frame tileid="384" duration="380"/><frame tileid="440" duration="380"/><frame tileid="496" duration="380"/><frame tileid="552" duration="380"/></animation></tile>
 <tile id="385"><animation><frame tileid="385" duration="380"/><frame tileid="441" duration="380"/><frame tileid="497" duration="380"/><frame tileid="553" duration="380"/></animation></tile>
 <tile id="386"><animation><frame tileid="386" duration="380"/><frame tileid="442" duration="380"/><frame tileid="498" duration="380"/><frame tileid="554" duration="380"/></animation></tile>
 <tile id="387"><animation><frame tileid="387" duration="380"/><frame tileid="443" duration="380"/><frame tileid="499" duration="380"/><frame tileid="555" duration="380"/></animation></tile>
 <tile id="388"><animation><frame tileid="388" duration="380"/><frame tileid="444" duration="380"/><frame tileid="500" duration="380"/><frame tileid="556" duration="380"/></animation></tile>
 <tile id="389"><animation><frame tileid="389" duration="380"/><frame tileid="445" duration="380"/><frame tileid="501" duration="380"/><frame tileid="557" duration="380"/></animation></tile>
 <tile id="390"><animation><frame tileid="390" duration="380"/><frame tileid="446" duration="380"/><frame tileid="502" duration="380"/><frame tileid="558" duration="380"/></animation></tile>
 <tile id="391"><animation><frame tileid="391" duration="380"/><frame tileid="447" duration="380"/><frame tileid="503" duration="380"/><frame tileid="559" duration="380"/></animation></tile>
 <tile id="560"><animation><frame tileid="560" duration="380"/><frame tileid="616" duration="380"/><frame tileid="672" duration="380"/><frame tileid="728" duration="380"/></animation></tile>
 <tile id="561"><animation><frame tileid="561" duration="380"/><frame tileid="617" duration="380"/><frame tileid="673" duration="380"/><frame tileid="729" duration="380"/></animation></tile>
 <tile id="562"><animation><frame tileid="562" duration="380"/><frame tileid="618" duration="380"/><frame tileid="674" duration="380"/><frame tileid="730" duration="380"/></animation></tile>
 <tile id="563"><animation><frame tileid="563" duration="380"/><frame tileid="619" duration="380"/><frame tileid="675" duration="380"/><frame tileid="731" duration="380"/></animation></tile>
 <tile id="564"><animation><frame tileid="564" duration="380"/><frame tileid="620" duration="380"/><frame tileid="676" duration="380"/><frame tileid="732" duration="380"/></animation></tile>
 <tile id="565"><animation><frame tileid="565" duration="380"/><frame tileid="621" duration="380"/><frame tileid="677" duration="380"/><frame tileid="733" duration="380"/></animation></tile>
 <tile id="566"><animation><frame tileid="566" duration="380"/><frame tileid="622" duration="380"/><frame tileid="678" duration="380"/><frame tileid="734" duration="380"/></animation></tile>
 <tile id="567"><animation><frame tileid="567" duration="380"/><frame tileid="623" duration="380"/><frame tileid="679" duration="380"/><frame tileid="735" duration="380"/></animation></tile>
 <tile id="568"><animation><frame tileid="568" duration="380"/><frame tileid="624" duration="380"/><frame tileid="680" duration="380"/><frame tileid="736" duration="380"/></animation></tile>
 <tile id="569"><animation><frame tileid="569" duration="380"/><frame tileid="625" duration="380"/><frame tileid="681" duration="380"/><frame tileid="737" duration="380"/></animation></tile>
 <tile id="570"><animation><frame tileid="570" duration="380"/><frame tileid="626" duration="380"/><frame tileid="682" duration="380"/><frame tileid="738" duration="380"/></animation></tile>
 <tile id="571"><animation><frame tileid="571" duration="380"/><frame tileid="627" duration="380"/><frame tileid="683" duration="380"/><frame tileid="739" duration="380"/></animation></tile>
 <tile id="572"><animation><frame tileid="572" duration="380"/><frame tileid="628" duration="380"/><frame tileid="684" duration="380"/><frame tileid="740" duration="380"/></animation></tile>
 <tile id="573"><animation><frame tileid="573" duration="380"/><frame tileid="629" duration="380"/><frame tileid="685" duration="380"/><frame tileid="741" duration="380"/></animation></tile>
 <tile id="574"><animation><frame tileid="574" duration="380"/><frame tileid="630" duration="380"/><frame tileid="686" duration="380"/><frame tileid="742" duration="380"/></animation></tile>
 <tile id="575"><animation><frame tileid="575" duration="380"/><frame tileid="631" duration="380"/><frame tileid="687" duration="380"/><frame tileid="743" duration="380"/></animation></tile>
 <tile id="576"><animation><frame tileid="576" duration="380"/><frame tileid="632" duration="380"/><frame tileid="688" duration="380"/><frame tileid="744" duration="380"/></animation></tile>
 <tile id="577"><animation><frame tileid="577" duration="380"/><frame tileid="633" duration="380"/><frame tileid="689" duration="380"/><frame tileid="745" duration="380"/></animation></tile>
 <tile id="578"><animation><frame tileid="578" duration="380"/><frame tileid="634" duration="380"/><frame tileid="690" duration="380"/><frame tileid="746" duration="380"/></animation></tile>
 <tile id="579"><animation><frame tileid="579" duration="380"/><frame tileid="635" duration="380"/><frame tileid="691" duration="380"/><frame tileid="747" duration="380"/></animation></tile>
 <tile id="580"><animation><frame tileid="580" duration="380"/><frame tileid="636" duration="380"/><frame tileid="692" duration="380"/><frame tileid="748" duration="380"/></animation></tile>
 <tile id="581"><animation><frame tileid="581" duration="380"/><frame tileid="637" duration="380"/><frame tileid="693" duration="380"/><frame tileid="749" duration="380"/></animation></tile>
 <tile id="582"><animation><frame tileid="582" duration="380"/><frame tileid="638" duration="380"/><frame tileid="694" duration="380"/><frame tileid="750" duration="380"/></animation></tile>
 <tile id="583"><animation><frame tileid="583" duration="380"/><frame tileid="639" duration="380"/><frame tileid="695" duration="380"/><frame tileid="751" duration="380"/></animation></tile>
 <tile id="584"><animation><frame tileid="584" duration="380"/><frame tileid="640" duration="380"/><frame tileid="696" duration="380"/><frame tileid="752" duration="380"/></animation></tile>
 <tile id="585"><animation><frame tileid="585" duration="380"/><frame tileid="641" duration="380"/><frame tileid="697" duration="380"/><frame tileid="753" duration="380"/></animation></tile>
 <tile id="586"><animation><frame tileid="586" duration="380"/><frame tileid="642" duration="380"/><frame tileid="698" duration="380"/><frame tileid="754" duration="380"/></animation></tile>
 <tile id="587"><animation><frame tileid="587" duration="380"/><frame tileid="643" duration="380"/><frame tileid="699" duration="380"/><frame tileid="755" duration="380"/></animation></tile>
 <tile id="588"><animation><frame tileid="588" duration="380"/><frame tileid="644" duration="380"/><frame tileid="700" duration="380"/><frame tileid="756" duration="380"/></animation></tile>
 <tile id="589"><animation><frame tileid="589" duration="380"/><frame tileid="645" duration="380"/><frame tileid="701" duration="380"/><frame tileid="757" duration="380"/></animation></tile>
 <tile id="590"><animation><frame tileid="590" duration="380"/><frame tileid="646" duration="380"/><frame tileid="702" duration="380"/><frame tileid="758" duration="380"/></animation></tile>
 <tile id="591"><animation><frame tileid="591" duration="380"/><frame tileid="647" duration="380"/><frame tileid="703" duration="380"/><frame tileid="759" duration="380"/></animation></tile>
 <tile id="592"><animation><frame tileid="592" duration="380"/><frame tileid="648" duration="380"/><frame tileid="704" duration="380"/><frame tileid="760" duration="380"/></animation></tile>
 <tile id="593"><animation><frame tileid="593" duration="380"/><frame tileid="649" duration="380"/><frame tileid="705" duration="380"/><frame tileid="761" duration="380"/></animation></tile>
 <tile id="594"><animation><frame tileid="594" duration="380"/><frame tileid="650" duration="380"/><frame tileid="706" duration="380"/><frame tileid="762" duration="380"/></animation></tile>
 <tile id="595"><animation><frame tileid="595" duration="380"/><frame tileid="651" duration="380"/><frame tileid="707" duration="380"/><frame tileid="763" duration="380"/></animation></tile>
 <tile id="596"><animation><frame tileid="596" duration="380"/><frame tileid="652" duration="380"/><frame tileid="708" duration="380"/><frame tileid="764" duration="380"/></animation></tile>
 <tile id="597"><animation><frame tileid="597" duration="380"/><frame tileid="653" duration="380"/><frame tileid="709" duration="380"/><frame tileid="765" duration="380"/></animation></tile>
 <tile id="598"><animation><frame tileid="598" duration="380"/><frame tileid="654" duration="380"/><frame tileid="710" duration="380"/><frame tileid="766" duration="380"/></animation></tile>
 <tile id="599"><animation><frame tileid="599" duration="380"/><frame tileid="655" duration="380"/><frame tileid="711" duration="380"/><frame tileid="767" duration="380"/></animation></tile>
 <tile id="600"><animation><frame tileid="600" duration="380"/><frame tileid="656" duration="380"/><frame tileid="712" duration="380"/><frame tileid="768" duration="380"/></animation></tile>
 <tile id="601"><animation><frame tileid="601" duration="380"/><frame tileid="657" duration="380"/><frame tileid="713" duration="380"/><frame tileid="769" duration="380"/></animation></tile>
 <tile id="602"><animation><frame tileid="602" duration="380"/><frame tileid="658" duration="380"/><frame tileid="714" duration="380"/><frame tileid="770" duration="380"/></animation></tile>
 <tile id="603"><animation><frame tileid="603" duration="380"/><frame tileid="659" duration="380"/><frame tileid="715" duration="380"/><frame tileid="771" duration="380"/></animation></tile>
 <tile id="604"><animation><frame tileid="604" duration="380"/><frame tileid="660" duration="380"/><frame tileid="716" duration="380"/><frame tileid="772" duration="380"/></animation></tile>
 <tile id="605"><animation><frame tileid="605" duration="380"/><frame tileid="661" duration="380"/><frame tileid="717" duration="380"/><frame tileid="773" duration="380"/></animation></tile>
 <tile id="606"><animation><frame tileid="606" duration="380"/><frame tileid="662" duration="380"/><frame tileid="718" duration="380"/><frame tileid="774" duration="380"/></animation></tile>
 <tile id="607"><animation><frame tileid="607" duration="380"/><frame tileid="663" duration="380"/><frame tileid="719" duration="380"/><frame tileid="775" duration="380"/></animation></tile>
 <tile id="608"><animation><frame tileid="608" duration="380"/><frame tileid="664" duration="380"/><frame tileid="720" duration="380"/><frame tileid="776" duration="380"/></animation></tile>
 <tile id="609"><animation><frame tileid="609" duration="380"/><frame tileid="665" duration="380"/><frame tileid="721" duration="380"/><frame tileid="777" duration="380"/></animation></tile>
 <tile id="610"><animation><frame tileid="610" duration="380"/><frame tileid="666" duration="380"/><frame tileid="722" duration="380"/><frame tileid="778" duration="380"/></animation></tile>
 <tile id="611"><animation><frame tileid="611" duration="380"/><frame tileid="667" duration="380"/><frame tileid="723" duration="380"/><frame tileid="779" duration="380"/></animation></tile>
 <tile id="612"><animation><frame tileid="612" duration="380"/><frame tileid="668" duration="380"/><frame tileid="724" duration="380"/><frame tileid="780" duration="380"/></animation></tile>
 <tile id="613"><animation><frame tileid="613" duration="380"/><frame tileid="669" duration="380"/><frame tileid="725" duration="380"/><frame tileid="781" duration="380"/></animation></tile>
 <tile id="614"><animation><frame tileid="614" duration="380"/><frame tileid="670" duration="380"/><frame tileid="726" duration="380"/><frame tileid="782" duration="380"/></animation></tile>
 <tile id="615"><animation><frame tileid="615" duration="380"/><frame tileid="671" duration="380"/><frame tileid="727" duration="380"/><frame tileid="783" duration="380"/></animation></tile>
 <wangsets>
  <wangset name="grass" type="mixed" tile="-1">
   <wangcolor name="grass" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="4" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="5" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="6" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="7" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="9" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="10" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="11" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="12" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="13" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="14" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="15" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="16" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="17" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="18" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="19" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="20" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="21" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="22" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="23" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="24" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="25" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="26" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="27" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="28" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="29" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="30" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="31" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="32" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="33" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="34" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="35" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="36" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="37" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="38" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="39" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="40" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="41" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="42" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="43" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="44" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="45" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="46" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="47" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="48" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="49" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="50" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="51" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="52" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="53" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="54" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="55" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="meadow" type="mixed" tile="-1">
   <wangcolor name="meadow" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="57" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="58" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="59" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="60" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="61" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="62" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="63" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="64" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="65" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="66" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="67" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="68" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="69" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="70" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="71" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="72" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="73" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="74" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="75" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="76" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="77" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="78" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="79" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="80" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="81" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="82" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="83" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="84" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="85" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="86" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="87" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="88" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="89" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="90" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="91" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="92" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="93" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="94" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="95" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="96" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="97" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="98" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="99" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="100" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="101" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="102" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="103" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="104" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="105" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="106" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="107" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="108" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="109" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="110" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="111" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="sand" type="mixed" tile="-1">
   <wangcolor name="sand" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="113" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="114" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="115" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="116" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="117" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="118" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="119" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="120" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="121" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="122" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="123" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="124" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="125" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="126" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="127" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="128" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="129" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="130" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="131" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="132" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="133" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="134" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="135" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="136" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="137" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="138" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="139" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="140" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="141" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="142" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="143" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="144" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="145" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="146" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="147" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="148" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="149" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="150" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="151" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="152" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="153" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="154" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="155" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="156" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="157" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="158" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="159" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="160" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="161" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="162" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="163" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="164" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="165" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="166" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="167" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="path" type="mixed" tile="-1">
   <wangcolor name="path" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="169" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="170" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="171" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="172" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="173" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="174" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="175" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="176" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="177" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="178" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="179" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="180" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="181" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="182" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="183" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="184" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="185" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="186" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="187" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="188" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="189" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="190" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="191" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="192" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="193" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="194" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="195" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="196" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="197" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="198" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="199" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="200" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="201" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="202" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="203" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="204" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="205" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="206" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="207" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="208" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="209" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="210" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="211" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="212" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="213" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="214" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="215" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="216" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="217" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="218" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="219" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="220" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="221" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="222" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="223" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="cobbles" type="mixed" tile="-1">
   <wangcolor name="cobbles" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="225" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="226" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="227" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="228" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="229" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="230" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="231" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="232" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="233" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="234" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="235" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="236" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="237" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="238" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="239" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="240" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="241" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="242" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="243" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="244" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="245" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="246" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="247" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="248" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="249" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="250" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="251" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="252" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="253" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="254" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="255" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="256" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="257" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="258" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="259" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="260" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="261" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="262" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="263" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="264" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="265" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="266" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="267" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="268" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="269" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="270" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="271" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="272" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="273" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="274" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="275" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="276" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="277" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="278" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="279" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="field" type="mixed" tile="-1">
   <wangcolor name="field" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="281" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="282" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="283" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="284" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="285" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="286" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="287" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="288" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="289" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="290" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="291" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="292" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="293" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="294" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="295" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="296" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="297" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="298" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="299" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="300" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="301" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="302" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="303" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="304" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="305" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="306" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="307" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="308" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="309" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="310" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="311" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="312" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="313" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="314" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="315" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="316" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="317" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="318" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="319" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="320" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="321" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="322" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="323" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="324" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="325" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="326" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="327" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="328" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="329" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="330" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="331" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="332" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="333" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="334" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="335" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="water" type="mixed" tile="-1">
   <wangcolor name="water" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="337" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="338" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="339" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="340" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="341" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="342" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="343" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="344" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="345" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="346" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="347" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="348" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="349" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="350" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="351" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="352" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="353" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="354" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="355" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="356" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="357" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="358" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="359" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="360" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="361" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="362" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="363" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="364" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="365" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="366" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="367" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="368" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="369" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="370" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="371" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="372" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="373" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="374" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="375" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="376" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="377" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="378" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="379" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="380" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="381" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="382" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="383" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="384" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="385" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="386" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="387" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="388" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="389" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="390" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="391" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="deep" type="mixed" tile="-1">
   <wangcolor name="deep" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="561" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="562" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="563" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="564" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="565" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="566" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="567" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="568" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="569" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="570" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="571" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="572" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="573" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="574" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="575" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="576" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="577" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="578" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="579" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="580" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="581" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="582" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="583" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="584" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="585" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="586" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="587" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="588" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="589" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="590" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="591" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="592" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="593" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="594" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="595" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="596" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="597" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="598" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="599" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="600" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="601" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="602" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="603" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="604" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="605" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="606" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="607" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="608" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="609" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="610" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="611" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="612" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="613" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="614" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="615" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="pier" type="mixed" tile="-1">
   <wangcolor name="pier" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="785" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="786" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="787" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="788" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="789" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="790" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="791" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="792" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="793" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="794" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="795" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="796" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="797" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="798" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="799" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="800" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="801" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="802" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="803" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="804" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="805" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="806" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="807" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="808" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="809" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="810" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="811" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="812" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="813" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="814" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="815" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="816" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="817" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="818" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="819" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="820" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="821" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="822" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="823" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="824" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="825" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="826" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="827" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="828" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="829" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="830" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="831" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="832" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="833" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="834" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="835" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="836" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="837" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="838" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="839" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="cliff" type="mixed" tile="-1">
   <wangcolor name="cliff" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="841" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="842" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="843" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="844" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="845" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="846" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="847" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="848" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="849" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="850" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="851" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="852" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="853" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="854" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="855" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="856" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="857" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="858" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="859" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="860" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="861" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="862" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="863" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="864" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="865" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="866" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="867" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="868" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="869" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="870" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="871" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="872" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="873" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="874" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="875" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="876" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="877" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="878" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="879" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="880" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="881" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="882" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="883" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="884" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="885" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="886" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="887" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="888" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="889" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="890" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="891" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="892" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="893" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="894" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="895" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="gravel" type="mixed" tile="-1">
   <wangcolor name="gravel" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="897" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="898" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="899" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="900" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="901" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="902" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="903" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="904" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="905" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="906" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="907" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="908" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="909" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="910" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="911" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="912" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="913" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="914" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="915" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="916" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="917" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="918" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="919" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="920" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="921" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="922" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="923" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="924" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="925" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="926" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="927" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="928" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="929" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="930" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="931" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="932" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="933" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="934" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="935" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="936" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="937" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="938" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="939" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="940" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="941" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="942" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="943" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="944" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="945" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="946" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="947" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="948" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="949" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="950" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="951" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="crag" type="mixed" tile="-1">
   <wangcolor name="crag" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="953" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="954" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="955" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="956" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="957" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="958" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="959" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="960" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="961" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="962" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="963" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="964" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="965" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="966" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="967" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="968" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="969" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="970" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="971" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="972" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="973" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="974" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="975" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="976" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="977" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="978" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="979" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="980" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="981" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="982" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="983" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="984" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="985" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="986" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="987" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="988" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="989" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="990" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="991" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="992" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="993" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="994" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="995" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="996" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="997" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="998" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="999" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1000" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1001" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1002" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1003" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1004" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1005" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1006" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1007" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="rock" type="mixed" tile="-1">
   <wangcolor name="rock" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="1009" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="1010" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="1011" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="1012" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="1013" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="1014" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="1015" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="1016" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="1017" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="1018" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="1019" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="1020" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="1021" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="1022" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="1023" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="1024" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="1025" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="1026" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="1027" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="1028" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="1029" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="1030" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="1031" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="1032" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="1033" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="1034" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="1035" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="1036" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="1037" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="1038" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="1039" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="1040" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="1041" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="1042" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="1043" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="1044" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="1045" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="1046" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="1047" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="1048" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="1049" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="1050" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="1051" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="1052" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="1053" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="1054" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1055" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1056" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1057" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1058" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1059" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1060" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1061" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1062" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1063" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="boards" type="mixed" tile="-1">
   <wangcolor name="boards" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="1065" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="1066" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="1067" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="1068" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="1069" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="1070" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="1071" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="1072" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="1073" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="1074" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="1075" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="1076" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="1077" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="1078" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="1079" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="1080" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="1081" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="1082" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="1083" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="1084" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="1085" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="1086" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="1087" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="1088" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="1089" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="1090" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="1091" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="1092" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="1093" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="1094" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="1095" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="1096" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="1097" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="1098" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="1099" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="1100" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="1101" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="1102" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="1103" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="1104" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="1105" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="1106" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="1107" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="1108" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="1109" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="1110" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1111" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1112" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1113" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1114" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1115" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1116" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1117" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1118" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1119" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="plaster" type="mixed" tile="-1">
   <wangcolor name="plaster" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="1121" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="1122" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="1123" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="1124" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="1125" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="1126" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="1127" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="1128" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="1129" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="1130" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="1131" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="1132" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="1133" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="1134" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="1135" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="1136" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="1137" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="1138" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="1139" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="1140" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="1141" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="1142" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="1143" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="1144" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="1145" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="1146" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="1147" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="1148" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="1149" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="1150" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="1151" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="1152" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="1153" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="1154" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="1155" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="1156" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="1157" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="1158" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="1159" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="1160" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="1161" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="1162" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="1163" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="1164" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="1165" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="1166" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1167" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1168" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1169" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1170" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1171" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1172" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1173" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1174" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1175" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="beams" type="mixed" tile="-1">
   <wangcolor name="beams" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="1177" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="1178" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="1179" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="1180" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="1181" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="1182" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="1183" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="1184" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="1185" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="1186" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="1187" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="1188" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="1189" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="1190" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="1191" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="1192" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="1193" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="1194" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="1195" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="1196" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="1197" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="1198" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="1199" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="1200" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="1201" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="1202" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="1203" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="1204" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="1205" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="1206" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="1207" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="1208" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="1209" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="1210" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="1211" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="1212" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="1213" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="1214" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="1215" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="1216" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="1217" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="1218" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="1219" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="1220" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="1221" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="1222" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1223" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1224" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1225" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1226" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1227" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1228" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1229" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1230" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1231" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
 </wangsets>
</tileset>
