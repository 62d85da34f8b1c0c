# Faithful rewrites, written and labelled by a model. docs/grounding.md credits the sources.

- corpus: debian
  page: "ch03.zh-cn.html"
  from: "| 设置 | 值 |\n|"
  to: "g-5.10.0-6-amd64 |"
  rewrite: |
    ## GRUB2 的设置

    - GRUB2 加载的模块为 gzio、part_gpt 和 ext2。
    - 使用的根文件系统分区由 UUID=fe3e1db5-6454-46d6-a14c-071208ebe4b1 指定的分区标识确定。
    - 在根文件系统中，内核镜像文件的路径是 /boot/vmlinuz-5.10.0-6-amd64。
    - 在根文件系统中，initrd 镜像文件的路径是 /boot/initrd.img-5.10.0-6-amd64。
    - 使用的内核启动参数是 "root=UUID=fe3e1db5-6454-46d6-a14c-071208ebe4b1 ro quiet"。

- corpus: web
  page: "https://www.synrgys.com/treadmill-repair-kankakee-il.html"
  from: "- Flat rates"
  to: "rk required."
  rewrite: |
    ## Rates and discounts

    Routine service is charged at flat rates instead of $65 an hour. Flat rates also apply to up to 10 pieces of strength equipment. In most cases, the trip fee is heavily discounted.

    The "No Contract, contract" makes it easy to save 10-20% and requires no paperwork.

    ## Service and warranty

    The company services it all, so you do not need multiple service providers, multiple contracts or multiple headaches. On top of the OEM parts warranty, all repairs are warrantied for 90 days, not just 30.

    ## FAQ

    **How long are repairs warrantied?**
    All repairs are warrantied for 90 days.

- corpus: web
  page: "https://www.lenovo.com/us/en/p/laptops/thinkpad/thinkpadp/lenovo-thinkpad-p16s-gen-3-16-inch-intel-mobile-workstation/len101t0105"
  from: "Juggle tasks"
  to: "4-ofp.static.pub//fes/cms/2024/04/29/REDACTED.jpg)"
  rewrite: |
    ## Performance and connectivity

    The ThinkPad P16s Gen 3 mobile workstation lets you juggle tasks like a pro. It has plentiful ports, swift memory, and superior connectivity: WiFi capabilities and optional WWAN technology keep you online 24/7. The device delivers robust performance at an affordable cost, and is ideal for architects, engineers, and 2D and entry-level 3D creators.

    ## Display and camera

    The P16s Gen 3 workstation offers up to a 4K OLED display, which delivers supreme visual excellence whether you are creating content or editing designs. Every display option features anti-glare, and most are certified for low blue light.

    The Communication Bar at the top of the screen has a 5MP camera and premium mics, allowing seamless virtual interactions.

    ## Graphics and certified apps

    The P16s Gen 3 includes powerful Intel® Arc™ graphics to ensure steadfast performance in highly intensive tasks. NVIDIA® RTX™ Ada discrete graphics are an option. The workstation has independent software vendor (ISV) certified apps such as Adobe®, ANSYS®, and AVID®. See the complete list of ISV certifications.

    ## Efficiency and materials

    With ENERGY STAR® 8.0, the P16s Gen 3 offers cost-efficient operation. Its build incorporates a mix of recycled plastics and metals, and its packaging is plastic-free.

    ## FAQ

    **What camera does the P16s Gen 3 have?**
    It has a 5MP camera in the Communication Bar.

    **Who is the P16s Gen 3 ideal for?**
    Architects, engineers, and 2D and entry-level 3D creators.

- corpus: web
  page: "https://www.openproject.org/"
  from: "Keep your da"
  to: " influences."
  rewrite: |
    ## Data ownership with OpenProject

    With OpenProject you keep ownership of your data. It protects your privacy in a secure environment that has the highest standards in data security. OpenProject lets you:

    1. Protect your data and privacy.
    2. Keep system and network security.
    3. Gain transparency with open source.
    4. Trust OpenProject's secure hosting.

    ## Data protection

    You can install OpenProject on-premises, in your own organization's infrastructure. This gives you complete control over your data and allows you to manage it 100% yourself. You get insight into how your data is stored and handled, free from external influences.

- corpus: xquad
  page: "a22.html"
  from: "林迪斯法恩是一个 民谣摇"
  to: "摇滚乐队英伦玩咖的成员。"
  rewrite: |
    ## 林迪斯法恩

    民谣摇滚组合林迪斯法恩有着强大的泰恩塞德情结。该组合最著名的歌曲是“泰恩河上的雾”（1971），前足球运动员保罗加斯科因在1990年演唱了这首歌。

    ## 纽卡斯尔的金属乐队

    许多人估计毒液是黑色金属的源头，并认为它对1979年成立于纽卡斯尔的极度金属现场有至关重要的整体影响。遮天通常被认为是第一个民间金属乐队，它在马丁·瓦尔凯尔的激流金属乐队安息日解散后，同样成立于纽卡斯尔。

    ## 来自纽卡斯尔的音乐人

    - 杜兰杜兰乐队的前首席吉他手安迪·泰勒于1961年出生在纽卡斯尔。
    - 布莱恩·约翰逊曾是当地摇滚乐队英伦玩咖的成员，后来成为AC/DC的主唱。

- corpus: xquad
  page: "a5.html"
  from: "过去，体罚（对学生打屁股"
  to: "间 达到了历史最高水平。"
  rewrite: |
    ## 体罚

    体罚是指打屁股、拍打、鞭打、捆扎或抽打学生，以造成生理疼痛。它过去是世界上很多地区最常见的课堂纪律之一。如今，大部分西方国家和其他一些国家已禁止体罚。但美国最高法院于1977年裁决拍打不违反美国宪法，此后体罚在美国依然合法。

    ## 威尔士的教师

    威尔士教师可以注册成为ATL、NUT或NASUWT等工会的会员。据近年来的报告，威尔士教师的平均年龄正在下降，比前几年更年轻。威尔士学校老师受到的攻击在2005到2010年间达到历史最高水平，越来越多的人对此感到担心。

- corpus: web
  page: "https://influencermarketinghub.com/comparing-social-media-platforms/"
  from: "Text-based n"
  to: " 8. LinkedIn"
  rewrite: |
    ## What each kind of network does best

    Instagram and Pinterest are better at building brand awareness through visual storytelling, while text-based networks such as Facebook and X excel at increasing website traffic.

    ## The 8 best social media platforms in 2024

    The article explores the benefits and limitations of the top eight social media platforms, so that you can determine which ones to include in your marketing strategy. The platforms compared are:

    1. Facebook
    2. Instagram
    3. YouTube
    4. TikTok
    5. Snapchat
    6. X (formerly Twitter)
    7. Pinterest
    8. LinkedIn

- corpus: web
  page: "https://www.sweetwater.com/store/detail/SM7dB--shure-sm7db-dynamic-microphone-with-built-in-preamp"
  from: "## Reviews\n\n"
  to: "LENT CHOICE!"
  rewrite: |
    ## Shure SM7dB ratings

    The Shure SM7dB has a rating of 4.9 from 18 reviews.

    | Rating | Share of reviews |
    | --- | --- |
    | 5 Stars | 94% |
    | 4 Stars | 0% |
    | 3 Stars | 0% |
    | 2 Stars | 6% |
    | 1 Stars | 0% |

    ## Review: "Great Active Dynamic Microphone!"

    This review is by Robert Day from Bootes Void aboard the MaRP, on March 26, 2025. His music background is that he writes science fiction novels and sometimes makes music.

    He finds the SM7dB functionally one of the best mics he uses for recording audio books. He loves the warm sound it captures, which is also extremely clear. The mic has adjustable filters and a preamp within it.

    He has the Shure boom stand mounted on his desk, and uses the mic with a Universal Audio Volt 476P interface, recording into Ableton Live. He owned a Focusrite interface in the past, but it was noisy.

    He highly advises purchasing the best possible cables, because cables are where you can pick up signals from other devices. He uses the Mogami platinum, which is expensive but perfectly quiet.

    ## Review: "Excellent Microphone"

    This review is by Vaughn, on October 25, 2023, whose music background is Podcasting/Video/Gaming.

    Vaughn has used the Shure SM7dB almost daily since it arrived, mostly for v/o recordings, and has only minor quibbles. The quality of the captured sound matches the quality of the build. The integrated Cloud preamp is nice, but may not be necessary with the latest audio interfaces. Vaughn loves that the switches at the back of the unit are finally real, practical switches. The prominent Shure branding and the black and neon green colors may not be for everyone, but suit Vaughn fine. Anyone planning to mount the mic on an arm should also order the extension tube.

    ## Review: "Love it"

    This reviewer is a male tenor vocalist, and says the mic is just what he needed. He tends to have issues with large diaphragm condenser mics picking up unwanted sibilants and percussives. He wanted something to record with at home for laying down new ideas, so he considered this mic as an alternative, and is glad he tried it.

    Condenser mics tend to make his higher register sound a bit thin. A little EQ can help with that, but the SM7dB addressed the issue right out of the box. It is a very smooth mic and takes EQ very well. He does not have to use a cloud lifter, because one is built into this model.

    He has been very pleased with the tracks he has laid down so far, has no complaints at all, and can see the mic being awesome for podcasts too.

    The SM7dB is a great option for a room that is not treated very well. It picks up great, but does not pick up everything in the potentially negative way that condenser mics do. If the AC cuts on while you are laying down a track, it probably will not be an issue as it would with a condenser. Condenser mics have their place, but he finds this mic an excellent choice for home recording and untreated rooms.

    ## FAQ

    **Does the SM7dB need a cloud lifter?**
    No. One reviewer says it is built into this model.

- corpus: web
  page: "https://wiki.archlinux.org/title/Systemd"
  from: "### Service l"
  to: "our journal."
  rewrite: |
    ### Service logging levels

    You can control the verbosity of systemd services that send logs directly to journald or syslog. Using the methods described above, set the `LogLevelMax=` parameter in the `[Service]` section to a numeric value between 0 and 6. For example:

    ```
    /etc/systemd/system/unit.d/override.conf
    ```

    ```
    [Service]
    LogLevelMax=3
    ```

    ### Effect of the level

    A lower number excludes all higher, less important log messages from your journal. The standard log levels are the same as those used to filter the journal.

- corpus: postgresql
  page: "datatype-json.html"
  from: "JSON data ty"
  to: "tion 8.14.7."
  rewrite: |
    ## Purpose of the JSON data types

    JSON data types store JSON (JavaScript Object Notation) data, as specified in RFC 7159. JSON data can also be stored as text. The advantage of the JSON data types is that they enforce that each stored value is valid according to the JSON rules.

    ## JSON types in PostgreSQL

    PostgreSQL has two types for storing JSON data: `json` and `jsonb`. It also provides the `jsonpath` data type, described in Section 8.14.7, to implement efficient query mechanisms for them.

    ## Functions and operators

    Section 9.16 covers the assorted JSON-specific functions and operators that are available for data stored in these types.

- corpus: web
  page: "https://www.thomann.de/gb/fender_player_ii_strat_rw_bcg.htm"
  from: "### 8 Review"
  to: " of a setup."
  rewrite: |
    ## Reviews of the Fender Player II Strat

    The Fender Player II Strat has 8 reviews.

    ### "Genuine step up from player I" by guitar_00, 09.08.2024

    The reviewer was very pleasantly surprised with the Player II series stratocaster.

    They had owned a Player I and sold it after a year. It had issues: sharp frets, a couple of finish flaws and a badly cut nut. The reviewer was a bit sceptical about the new version, but pulled the trigger and is glad they did.

    The Player II came in with absolutely 0 issues, although it needed a bit of a setup. Its frets are perfectly smooth around the edges, and it plays and sounds great. The rolled fretboard feels nice, even though it is not as rolled as that of the America pro ii series.

- corpus: web
  page: "https://www.fool.com/investing/stock-market/market-sectors/information-technology/cloud-stocks/"
  from: "Beyond those"
  to: "3 billion | 0.00% | IT Services |"
  rewrite: |
    ## Seven more focused cloud companies

    Beyond the big five, seven more focused companies provide portfolio exposure to the development of the cloud.

    ### Software

    - Salesforce (NYSE:CRM) has a market cap of $243.5 billion and a dividend yield of 0.64%. Its industry is Software.
    - Adobe (NASDAQ:ADBE) has a market cap of $149.0 billion and a dividend yield of 0.00%. Its industry is Software.
    - Zoom Communications (NASDAQ:ZM) has a market cap of $26.6 billion and a dividend yield of 0.00%. Its industry is Software.
    - ServiceNow (NYSE:NOW) has a market cap of $161.3 billion and a dividend yield of 0.00%. Its industry is Software.

    ### IT Services

    - Snowflake (NYSE:SNOW) has a market cap of $76.1 billion and a dividend yield of 0.00%. Its industry is IT Services.
    - DigitalOcean (NYSE:DOCN) has a market cap of $4.3 billion and a dividend yield of 0.00%. Its industry is IT Services.

    ### Media

    - The Trade Desk (NASDAQ:TTD) has a market cap of $18.0 billion and a dividend yield of 0.00%. Its industry is Media.

    ## FAQ

    **What is Salesforce's dividend yield?**
    Salesforce has a dividend yield of 0.64%.

- corpus: web
  page: "https://www.denverhealth.org/services/behavioral-health/mental-health-services"
  from: "## Hours of "
  to: "l illnesses."
  rewrite: |
    # Mental Health Services

    ## Overview of Denver Health's mental health services

    Denver Health provides therapy and programs, in both inpatient and outpatient settings, to patients of all ages who are struggling with mental health issues. The hours of operation are 24 hours a day.

    - Inpatient programs are for people whose mental health problems require hospitalization. After inpatient assistance, you may be able to transfer to an outpatient program.
    - Outpatient programs are for people who do not require hospitalization.

    ## Services for adults

    Adults aged 18 and older can receive both inpatient and outpatient mental health services at Denver Health.

    ### Adult inpatient services

    Denver Health's Adult Inpatient Behavioral Health unit has 45 beds. It serves adult patients with behavioral problems that require hospitalization. It also serves those who have difficulty meeting basic living needs because of a combination of mental, physical or substance abuse problems.

    ### Adult outpatient services

    Denver Health's Adult Outpatient Behavioral Health unit offers individual therapy, couples therapy and group psychotherapy, as well as medication evaluation and treatment. The focus of outpatient mental health is on improving self-care and social and emotional functioning.

    ## Services for adolescents and children

    For children and adolescents who suffer from emotional difficulties, Denver Health offers a variety of mental health programs, services and resources.

    ### Adolescent and child inpatient services

    The Adolescent Psychiatry Inpatient Unit at Denver Health has 16 beds. It is for children and adolescents aged 8-17 years who have significant emotional and behavioral health issues.

    ### Adolescent and child outpatient services

    The Adolescent and Child Outpatient program at Denver Health helps children aged 2-17 years with a wide variety of behavioral and emotional disorders, from adjustment issues to major mental illnesses.

    ## FAQ

    **How many beds does the adult inpatient unit have?**
    The Adult Inpatient Behavioral Health unit has 45 beds.

    **What ages does the child outpatient program serve?**
    It helps children between the ages of 2-17 years.

    **When are the services open?**
    24 hours a day.

- corpus: debian
  page: "ch05.zh-cn.html"
  from: "| (注意) | 注意 |\n| --- | --- |\n| (注意) | 基"
  to: "光纤到户 LAN 连接。"
  rewrite: |
    ### 基于 iptables 的优化

    注意：基于 iptables(8) 的优化可以通过 MSS 压缩包大小，路由器会用到 MMS。请参见第 5.6 节“Netfilter 网络过滤框架”，以及 iptables(8) 中的 "TCPMSS"。

    ### 5.5.2. WAN TCP 优化

    调整 TCP 缓冲大小的参数，可以使 TCP 吞吐量最大化。"TCP Tuning Guide" 和 "TCP tuning" 针对现代大带宽、高延时的 WAN 描述了这种做法。

    到目前为止，Debian 当前的默认设置能很好地服务作者的 1G bps 光纤到户 LAN 连接。

- corpus: xquad
  page: "a2.html"
  from: "欧特维尔的坦克雷德 (T"
  to: "大利处于诺曼人统治之下。"
  rewrite: |
    ## 地中海的诺曼家族

    抵达地中海的诺曼家族中，最著名的两个是欧特维尔的坦克雷德 (Tancred of Hauteville) 的后裔和德伦戈特 (Drengot) 家族。

    **德伦戈特家族：** 拉努夫·德伦戈特 (Rainulf Drengot) 于 1030 年从那不勒斯公爵塞尔吉乌斯四世 (Sergius IV) 手中接过阿韦尔萨 (Aversa) 郡，这是诺曼人在南部的第一个据点。该家族此后又获得了卡普阿 (Capua) 公国。

    **欧特维尔家族：** 该家族宣布萨勒诺王子盖马尔四世 (Guaimar IV) 为“阿普利亚和卡拉布里亚公爵”，由此获得王子地位。盖马尔四世随即在首都梅尔菲 (Melfi) 授予该家族当选的领导人铁壁威廉 (William Iron Arm) 伯爵头衔。1047 年，国王亨利三世正式册封欧特维尔领袖卓戈 (Drogo) 为“意大利公爵和主人，以及所有阿普利亚和卡拉布里亚的诺曼伯爵”("dux et magister Italiae comesque Normannorum totius Apuliae et Calabriae")。

    ## 诺曼人在拜占庭

    进入意大利后不久，诺曼人便逐步进入拜占庭帝国和亚美尼亚，同佩切涅格人、保加利亚人，尤其是塞尔柱人作战。诺曼雇佣兵起初在伦巴第人的鼓励下来到南部对抗拜占庭，但很快便在西西里岛为拜占庭服役。他们在 1038 年至 1040 年的西西里岛乔治马尼亚斯 (George Maniaces) 战役中，与瓦兰吉人和伦巴第人的部队并肩作战。

    在希腊服役的诺曼人是否真的来自诺曼意大利，尚有争议；目前看来似乎只有少数人来自那里。拜占庭人称他们为“法兰克人”，其中有多少是诺曼人而不是其他法国人，也不清楚。

    ## 诺曼人在安纳托利亚和亚美尼亚

    部分诺曼人加入了土耳其军队，协助摧毁远东安纳托利亚的亚美尼亚属国萨松 (Sassoun) 和塔龙 (Taron)。之后，许多诺曼人在更靠南的西利西亚和托罗斯山脉为亚美尼亚服务。诺曼人奥赛尔 (Oursel) 曾率一支“法兰克人”军队进入叙利亚北部的幼发拉底河上游流域。

    1073 年到 1074 年间，亚美尼亚将军勃拉克哈米乌斯 (Philaretus Brachamius) 有 20,000 名士兵，其中 8,000 人是拉博德 (Raimbaud) 率领的诺曼人，他们此前是奥赛尔的士兵。这些诺曼人还把自己的种族融入了城堡名称 Afranji，意思是“法兰克人”。

    ## 贸易

    阿马尔菲和巴里在意大利受诺曼人统治。阿马尔菲与安提阿之间、巴里与塔尔苏斯之间的已知贸易，可能与这些城市里有意大利–诺曼人有关。

    ## 常见问题

    **诺曼人在南部的第一个据点是哪里？**
    是阿韦尔萨 (Aversa) 郡。

    **卓戈何时被正式册封？**
    1047 年，由国王亨利三世册封。

- corpus: web
  page: "https://karminhairtools.com/product/karmin-g3-pro-hair-dryer"
  from: "Welcome to our revamped website! We’re excited to provide a sleek, user-friendly experience tailored to your needs. Easily switch currencies (top-right) and languages (bottom-right) to personalize your visit. Enjoy exploring!\n\nContact Us\n\n★"
  to: " hair dryer."
  rewrite: |
    # Karmin G3 Pro Hair Dryer

    ## Price

    The current price of the Karmin G3 Pro Hair Dryer is $101.97. The original price was $169.95.

    ## Ceramic heating and ionic technology

    The Karmin G3 Pro's ceramic heating makes hair styling healthier. Its ionic technology produces a faster drying time and emits negative ions, giving the smooth, soft and shiny results expected from a professional hair dryer.

    ## The Karmin website

    Karmin Hair Tools has revamped its website to provide a sleek, user-friendly experience tailored to your needs. To personalize your visit, you can switch currencies at the top-right and languages at the bottom-right.

    ## FAQ

    **How much is the Karmin G3 Pro Hair Dryer?**
    It is currently $101.97, down from $169.95.

- corpus: web
  page: "https://mahalo.care/shop/vitality-elixir/"
  from: "Strategicall"
  to: "ncy\nfriendly"
  rewrite: |
    ## About the Vitality Elixir facial serum

    Vitality Elixir is strategically formulated with nutrient-rich, high-performance actives that have been thoroughly researched. They create a rejuvenating, multi-correctional synergy for a complexion that glows with youthful vitality.

    The serum offers antioxidant protection, and is friendly to acne-prone skin and pregnancy friendly.

    ## Purchase options

    - **One-time purchase:** A 30ml bottle of Vitality Elixir costs $130.
    - **Replenish & save:** Vitality Elixir costs $117 every 3 months when you sign up.

    You can also enjoy it now and pay in 4 easy installments.

- corpus: web
  page: "https://store.steampowered.com/app/570/Dota_2/"
  from: "## Mature Co"
  to: "X Compatible"
  rewrite: |
    ## Mature content in Dota 2

    According to the developers' description, Dota 2 includes fantasy violence, use of alcohol, and mild partial nudity.

    ## Dota 2 system requirements

    System requirements are listed for Windows, macOS, and SteamOS + Linux. The minimum requirements are:

    | Component | Minimum requirement |
    | --- | --- |
    | OS | Windows 7 or newer |
    | Processor | Dual core from Intel or AMD at 2.8 GHz |
    | Memory | 4 GB RAM |
    | Graphics | NVIDIA GeForce 8600/9600GT, ATI/AMD Radeon HD2600/3600 |
    | DirectX | Version 11 |
    | Network | Broadband Internet connection |
    | Storage | 60 GB available space |
    | Sound Card | DirectX Compatible |

    ## FAQ

    **How much storage does Dota 2 need?**
    Dota 2 needs 60 GB of available space.

    **How much memory does Dota 2 need?**
    It needs a minimum of 4 GB RAM.

- corpus: web
  page: "https://siliconangle.com/2025/12/19/google-cloud-runs-ai-inference-real-world-scale-googlecloud"
  from: "- 15M+ viewe"
  to: "logy and AI."
  rewrite: |
    ## About SiliconANGLE Media

    SiliconANGLE Media is a recognized leader in digital media innovation. It unites breakthrough technology, strategic insights and real-time audience engagement, and operates at the intersection of media, technology and AI.

    It is the parent company of SiliconANGLE, theCUBE Network, theCUBE Research, CUBE365, theCUBE AI and theCUBE SuperStudios. Its flagship locations are in Silicon Valley and the New York Stock Exchange.

    ## theCUBE's audience

    Videos from theCUBE have 15M+ viewers and power conversations across AI, cloud, cybersecurity and more. There are 11.4k+ theCUBE alumni: through a unique trust-based network, you can connect with more than 11,400 tech and business leaders who are shaping the future.

- corpus: web
  page: "https://www.newegg.com/asus-geforce-rtx-4070-super/p/N82E16814126712"
  from: "![Alt view image 16"
  to: "DR5 and SSD."
  rewrite: |
    # ASUS ROG Strix GeForce RTX 4080 SUPER White Edition Gaming Graphics Card (PCIe 4.0, 16GB GDDR6X, DLSS 3, HDMI 2.1a, DisplayPort 1.4a, Vapor Chamber, Aura Sync) ROG-STRIX-RTX4080S-16G-WHITE

    The card has 1 review. You can shop all ASUS products or visit the TECH EDGE Store.

    ## Performance

    The ROG Strix GeForce RTX 4080 SUPER is powered by NVIDIA DLSS3, the ultra-efficient Ada Lovelace arch, and full ray tracing. Its 4th Generation Tensor Cores give up to 4x performance with DLSS 3 compared with brute-force rendering. Its 3rd Generation RT Cores give up to 2x ray tracing performance.

    ## Cooling

    - The Axial-tech fans are scaled up for 23% more airflow.
    - A new patented vapor chamber with a milled heatspreader lowers GPU temps.
    - The 3.5-slot design has a massive fin array that is optimized for airflow from the three Axial-tech fans.
    - The diecast shroud, frame, and backplate add rigidity. They are vented to further maximize airflow and heat dissipation.

    ## Power, manufacturing and software

    Digital power control, with high-current power stages and 15K capacitors, fuels maximum performance. The card is made with Auto-Extreme precision automated manufacturing for higher reliability. The GPU Tweak III software provides intuitive performance tweaking, thermal controls, and system monitoring.

    ## Related offers

    - The Game Sale has over 1000+ games at up to 90% off.
    - Windows 11 is available as your OS in OEM, Download and USB versions.
    - A premium X870E motherboard, an RGB liquid CPU cooler, high speed DDR5 and an SSD unleash the performance of the AMD 9800X3D CPU.

    ## FAQ

    **How much more airflow do the fans provide?**
    The Axial-tech fans are scaled up for 23% more airflow.

- corpus: web
  page: "https://www.salesforce.com/crm/"
  from: "![An illustr"
  to: " to install."
  rewrite: |
    ## Guide: Become an Agentic Enterprise

    Salesforce offers the guide "Become an Agentic Enterprise", on transforming your AI potential into a business reality.

    ## Start a Salesforce CRM trial

    You can take the next step with the world's #1 AI CRM by starting a trial. Salesforce CRM is free to try for 30 days. The trial does not require a credit card, and there is nothing to install.

    ## FAQ

    **Do I need a credit card to try Salesforce CRM?**
    No. No credit card is required.

- corpus: web
  page: "https://www.oldcrowsantiques.com/blog/tips-for-restoring-and-refinishing-antique-furniture"
  from: "Professional"
  to: "s nest here!"
  rewrite: |
    ## When to do it yourself

    Old Crows Antiques recommends limiting DIY projects to basic cleaning and restoring, because professionals know how to restore antique furniture.

    ## Steps to restore antique furniture

    1. Decide whether to do the job yourself or turn to a professional. Talk to an antique expert first for advice if the furniture needs complex restoration or has a high dollar value.
    2. Clean a test spot on the back or underside of the furniture with a non-abrasive material. Use water first, then gradually try gentle cleaners. If you are not sure which cleaners or cloth to use, stop by the Old Crows antique mall. Its dealers can help you find the right product for the piece's age, material, and wear.
    3. Apply the same cleaning mixture to the other surfaces until the piece is clean. Remove only dirt and built-up oil. Do not remove the finish, unless you want an in-depth refinishing project.
    4. Let the furniture dry, and meanwhile inspect any fabrics for damage.
    5. Apply a light wax or oil that contains no silicone, since products with silicone can cause damage.

    ## Refinishing products at Old Crows Antiques

    Multiple dealers at Old Crows Antiques offer refinishing products, including stains, oils, and paints. These are perfect for restoring furniture's original luster, or for changing it up to give it new life. Old Crows loves refurbished and upcycled furniture.

    The Old Crows Antiques mall in Littleton, CO, has 42,000 square feet of antiques, memorabilia, and restoration and cleaning products for heirlooms. It also has a terrific variety of antique furnishings.

    ## Address

    Old Crows Antiques & The Root Beer Bar is at 17120 W. Colfax Avenue, Ste 106, Golden, CO 80401, United States. Its motto is "Timeless treasures nest here!"

    ## Credits

    The article is by Joseph Crawford. Image credit: amedeoemaja / Ground Picture / kasarp studio / Shutterstock. The next article is Antique Fine China Sets.

    ## FAQ

    **Can I use wax with silicone on antique furniture?**
    No. Products with silicone can cause damage.

- corpus: web
  page: "https://www.solostove.com/eu/en-bg/p/solo-stove-summit?sku=SS24-SD-3.0"
  from: "- Height: 39"
  to: " gets going."
  rewrite: |
    ## Summit 24 dimensions and material

    The Summit 24™ Smokeless Fire Pit is made of stainless steel and weighs 15.92 kg (35.1 lb). It is 39.1 cm (15.4 in) high and 62.5 cm (24.6 in) wide, with a diameter of 62.5 cm (24.6 in).

    ## Safety, care, and use

    1. Stack small, dry, split wood horizontally around the Quick-Strike Cone™, starting with about 5-6 split logs.
    2. Pour the Solo Stove Fire Starter Gel™ onto the center of the cone, until it collects in the three reservoirs at the base of the fire pit.
    3. To keep the fire going, add wood gradually over time. Do not over-stuff the chamber or stack above the vent holes, because this blocks airflow and creates smoke.

    A little smoke at startup is normal. It clears quickly once the fire gets going.

    ## FAQ

    **How much does the Summit 24 weigh?**
    It weighs 15.92 kg (35.1 lb).

- corpus: xquad
  page: "a46.html"
  from: "甚至在华盛顿回来之前，丁"
  to: "称为 杜肯堡垒 的堡垒。"
  rewrite: |
    ## 特伦特建造堡垒

    丁威迪在华盛顿回来之前，就已派出一个 40 人的公司前往该地，由威廉•特伦特领导。他们在 1754年的头几个月开始建造一座带栅栏的小堡垒。

    ## 法军南下

    同一时期，杜肯总督派出由克劳德·皮埃尔·佩考迪·德·科特克尔领导的法国增援军队，解除了圣皮埃尔的武装。1754年4月5日，科特克尔率领500人从韦南戈堡向南行进，部队于4月16日抵达堡垒。

    ## 杜肯堡垒

    科特克尔慷慨地允许特伦特的小公司撤离，并买下他们的建筑工具，继续建造这座堡垒。该堡垒后来称为杜肯堡垒。

- corpus: web
  page: "https://www.casact.org/newsletter-article/candidate-experience-consulting-firm-vs-insurance-carrier"
  from: "# Candidate "
  to: " candidates."
  rewrite: |
    # Candidate Experience: Consulting Firm vs. Insurance Carrier

    Agatha Caleo, Candidate Representative to the Candidate Liaison Committee, published this article on 03/01/2017.

    ## A common question

    Candidates who are searching for their first actuarial job commonly ask, "Should I work for a consulting firm or a traditional insurance carrier?"

    ## Earlier coverage and this article

    The December 2008 and March 2009 issues of Future Fellows addressed several myths about how consulting firms and insurance carriers are similar and different, from the points of view of long-term actuaries. This article instead interviews candidates, who are at an earlier point in their careers.

- corpus: debian
  page: "ch03.zh-cn.html"
  from: "lsmod(8) 程序以"
  to: "10 节 “内核”. |"
  rewrite: |
    ## 查看已加载的内核模块

    lsmod(8) 程序会显示当前内核加载了哪些模块，它以好看的格式展示 "/proc/modules" 的内容。

    ## 硬件相关提示

    - 要精确识别系统上的硬件，请参见第 9.5.3 节“硬件识别”。
    - 要在启动时配置硬件以激活期望的硬件特征，请参见第 9.5.4 节“硬件配置”。
    - 要重新编译内核以增加对特殊设备的支持，请参见第 9.10 节“内核”。

- corpus: debian
  page: "ch01.zh-cn.html"
  from: "### 1.6.2. 正"
  to: "\nw\nq\nEOF\n```"
  rewrite: |
    ### 1.6.2. 正则表达式

    #### 什么是正则表达式

    许多文本处理工具都使用正则表达式。正则表达式与 shell 的通配符类似，但更复杂、更强大。它由文本字符和元字符构成，用来描述要匹配的模式。

    元字符就是带有特殊含义的字符，主要有 BRE 和 ERE 两种形式，具体使用哪一种取决于文本工具。

    #### 表 1.25. BRE 和 ERE 中的元字符

    | BRE | ERE | 正则表达式的描述 |
    | --- | --- | --- |
    | \ . [ ] ^ $ * | \ . [ ] ^ $ * | 通用的元字符 |
    | \+ \? \( \) \{ \} \\| |  | BRE 独有的“\”转义元字符 |
    |  | + ? ( ) { } \| | ERE 独有的不需要“\”转义的元字符 |
    | c | c | 匹配非元字符 “c” |
    | \c | \c | 匹配一个字面意义上的字符 “c”，即使 “c” 本身是元字符 |
    | . | . | 匹配任意字符，包括换行符 |
    | ^ | ^ | 字符串的开始位置 |
    | $ | $ | 字符串的结束位置 |
    | \< | \< | 单词的开始位置 |
    | \> | \> | 单词的结束位置 |
    | [abc…] | [abc…] | 匹配在 “abc...” 中的任意字符 |
    | [^abc…] | [^abc…] | 匹配除了 “abc...” 中的任意字符 |
    | r* | r* | 匹配零个或多个 “r” |
    | r\+ | r+ | 匹配一个或多个 “r” |
    | r\? | r? | 匹配零个或一个 “r” |
    | r1\\|r2 | r1\|r2 | 匹配一个 “r1” 或 “r2” |
    | \(r1\\|r2\) | (r1\|r2) | 匹配一个 “r1” 或 “r2“ ，并作为括号内的正则表达式 |

    #### emacs 和 grep 中的正则表达式

    emacs 的正则表达式基本上是 BRE，但包含 ERE 的元字符 “+” 和 “?”，所以在 emacs 中不必用 “\” 转义这些元字符。

    grep(1) 可以用正则表达式搜索文本。可尝试以下例子：

    ```
    $ egrep 'GNU.*LICENSE|Yoyodyne' /usr/share/common-licenses/GPL
    GNU GENERAL PUBLIC LICENSE
    GNU GENERAL PUBLIC LICENSE
    Yoyodyne, Inc., hereby disclaims all copyright interest in the program
    ```

    提示：参见第 9.3.6 节“有颜色输出的命令”。

    ### 1.6.3. 替换表达式

    在替换表达式中，一些字符具有特殊含义，见表 1.26：

    - “&” 替换为正则表达式所匹配的内容；在 emacs 中使用 \&。
    - “\n” 替换为前 n 个括号的正则表达式匹配的内容，其中 “n” 是数字。

    在 Perl 替换字符串中，应使用“$&”而不是“&”，使用“$n”而不是“\n”。可尝试以下例子：

    ```
    $ echo zzz1abc2efg3hij4 | \
    sed -e 's/\(1[a-z]*\)[0-9]*\(.*\)$/=&=/'
    zzz=1abc2efg3hij4=
    $ echo zzz1abc2efg3hij4 | \
    sed -e 's/\(1[a-z]*\)[0-9]*\(.*\)$/\2===\1/'
    zzzefg3hij4===1abc
    $ echo zzz1abc2efg3hij4 | \
    perl -pe 's/(1[a-z]*)[0-9]*(.*)$/$2===$1/'
    zzzefg3hij4===1abc
    $ echo zzz1abc2efg3hij4 | \
    perl -pe 's/(1[a-z]*)[0-9]*(.*)$/=$&=/'
    zzz=1abc2efg3hij4=
    ```

    需要特别注意括号正则表达式的格式，以及不同工具如何替换被匹配的文本。在一些编辑器中，这些正则表达式还可用于移动光标和替换文本。

    shell 命令行行末的反斜杠 “\” 会跳脱一个换行符（作为空白符），并把光标移到下一行行首。要学习这些命令，请阅读所有相关手册。

    ### 1.6.4. 正则表达式的全局替换

    使用 ed(1) 命令，可以把 “file” 中所有的 “FROM_REGEX” 替换为 “TO_TEXT”：

    ```
    $ ed file <<EOF
    ,s/FROM_REGEX/TO_TEXT/g
    w
    q
    EOF
    ```

    ## 常见问题

    **元字符有哪些主要形式？**
    主要有 BRE 和 ERE 两种形式。

- corpus: xquad
  page: "a25.html"
  from: "1939年，中国国民党士"
  to: "大的成吉思汗大理石雕像。"
  rewrite: |
    ## 成吉思汗灵柩的迁移

    1. 1939年，为使成吉思汗灵柩免受日本军队侵犯，中国国民党士兵将其从蒙古的“领主封地”(蒙古文: Edsen Khoroo)带走。灵柩由车运送约900公里，穿过中国共产党控制的延安地区，到达佛教寺院东山大佛殿，在那里安置了10年。
    2. 1949年，共产党军队推进，国民党士兵将灵柩再向西迁移200公里，送到西宁附近著名的藏传佛教寺庙塔尔寺。塔尔寺很快被共产党控制。
    3. 1954年初，成吉思汗的灵柩和遗物迁回蒙古的领主领地。
    4. 到1956年，安放灵柩的新寺庙建成。

    ## 破坏与重建

    红卫兵在1968年文化大革命期间摧毁了几乎所有有价值的物品。20世纪70年代，这些“遗迹”得到重建；巨大的成吉思汗大理石雕像则于1989年完成。

- corpus: debian
  page: "ch08.zh-cn.html"
  from: "| (注意) | 注意 "
  to: "从语言环境数据库中编译。"
  rewrite: |
    ### 支持 I8N 后的内存消耗

    请注意，支持 I8N 后，一些程序会消耗更多内存。原因是这些程序为了优化速度，在内部用 UTF-32(UCS4) 支持 Unicode，每个独立于所选语言环境的 ASCII 字符数据都要消耗 4 个字节。同样，使用 UTF-8 语言环境不会带来什么损失。

    ### 8.1.2. 语言环境的重新配置

    必须先从语言环境数据库中编译语言环境数据，系统才能访问该语言环境。

- corpus: web
  page: "https://www.robomow.com/blog/detail/which-robotic-lawnmower-is-suitable-for-which-lawn-size"
  from: "## Features of a robotic m"
  to: "ontact sales"
  rewrite: |
    ## Robotic mowers for large areas

    A robotic mower needs a powerful battery for large lawns of 2,000 m² and more, so that it can cover the area in the shortest possible time. A large cutting width also ensures that the mower works efficiently, but it should not come at the expense of the cutting results.

    The features of a robotic mower for large areas are:

    - A pendulum suspended mowing deck
    - A powerful Li-Ion battery
    - A cutting width of up to 56 cm
    - A 360° sensor for obstacle detection

    ## Robotic mowers for slopes

    A slope in your garden should play a role in the purchase decision. High-quality robotic mowers can handle slopes of up to 45% and more, whereas many cheap models are designed only for slopes of 20-25%.

    Off-road wheels are particularly important, because they let the robot drive up and down slopes easily without slipping. These wheels have a particularly good grip, so they always provide optimal traction.

    ## Features that reduce time spent on lawn care

    Reducing the time spent on lawn care is important. Regardless of its area output, a robotic lawnmower should therefore have these other features:

    - **GSM module:** It makes it easier to control and program the robot through an app, independently of location and time.
    - **Edge-cutting function:** It reduces the need to retouch the lawn. Subsequent trimming is completely unnecessary if the lawn edges are appropriately designed.
    - **Mulch remover:** With one, the cleaning effort is minimal.

    ## Finding the right model

    No robotic mower offers the perfect solution for all lawns, so it makes a difference whether your lawn area is 300 or 2,000 m². To find the right model, it makes sense to consider the conditions of your own garden before purchasing.

    ## Robomow products

    Robomow's products are the RKS Series, the RK Series and accessories. To buy a Robomow, you can find sales points, compare models or contact sales.

    ## FAQ

    **What slopes can a robotic mower handle?**
    Many cheap models are designed for slopes of 20-25%. High-quality mowers can handle up to 45% and more.
