# Faithful rewrites, written and labelled by a model. docs/grounding.md credits the sources.

- corpus: web
  page: "https://www.healthyforlifemeals.com/blog/10-nutrition-myths-debunked"
  from: "### 1 – Avoi"
  to: " moderation."
  rewrite: |
    ## Myth 1: Avoid fat at all costs to lose weight

    Although the low-fat craze of the '90s has ended, people are still advised to cut out fat in order to lose weight. The body needs fat to insulate organs, produce hormones and absorb nutrients. Fat should actually account for 20 to 35 percent of daily calorie intake.

    ## Which fats to choose

    Choosing healthy fats, instead of eliminating fat completely, is important for overall health and helps with weight loss. Saturated fats such as butter should be used in moderation. Most fat should be unsaturated, for example from avocado, nuts, seeds and extra virgin olive oil.

- corpus: web
  page: "https://www.esfi.org/understanding-your-home-electrical-system/"
  from: "#### Fuses\n\n"
  to: "lay, if any."
  rewrite: |
    ## Fuses in service panels

    In service panels that were installed before 1965, each individual circuit is protected by a fuse. New homes today need 100- to 200-amp service panels for proper protection, whereas early fuses were common in 30- and 60-amp panels.

    ## Choosing a fuse

    Because fuses come in several types, picking the right one can be confusing at first. A code marked on every fuse indicates its type of base and its degree of time delay, if it has one.

- corpus: web
  page: "https://www.checkwriters.com/blog/best-employee-management-software/"
  from: "- No built-i"
  to: " management."
  rewrite: |
    ## Limitations

    Payroll processing is not built in, so time data has to be exported to a third-party system such as QuickBooks. Higher-tier plans may be required for advanced custom workflows and deeper analytics.

    ## Zimyo

    Zimyo is cloud-based software that unifies HRMS and payroll. Zimyo automates HR tasks and supports statutory compliance in multiple countries, with the aim of reducing manual tasks and enhancing workforce management.

    Designed for businesses of any size, Zimyo serves more than 2,000 clients across 38 countries and operates in 11 languages.

- corpus: web
  page: "https://www.hireahelper.com/movers/jackson_nj/"
  from: "Even after f"
  to: " $1,167.76 |"
  rewrite: |
    ## Labor-only versus local full-service moves

    A labor-only move usually costs less than half as much as a local full-service move, even when a rental truck, gas and supplies are factored in. Full-service moving is more convenient, but the convenience has a price. More on the difference between the two kinds of move follows below.

    ## Costs by location

    - In Jackson, NJ, a labor-only move costs $442.75 and a local full-service move costs $1,145.95.
    - In New Jersey, a labor-only move costs $450.92 and a local full-service move costs $1,188.29.
    - Across the United States, a labor-only move costs $451.87 and a local full-service move costs $1,167.76.

    ## FAQ

    **How much is a labor-only move in Jackson, NJ?** It costs $442.75.

- corpus: postgresql
  page: "datatype-uuid.html"
  from: "The data typ"
  to: "le database."
  rewrite: |
    ## What the uuid type stores

    Universally Unique Identifiers (UUID) are stored in the uuid data type. They are defined by RFC 4122, ISO/IEC 9834-8:2005 and related standards. In some systems the type is instead called a globally unique identifier (GUID).

    ## Uniqueness

    A UUID is a 128-bit quantity. The algorithm that generates it was chosen so that anyone else in the known universe who uses the same algorithm is very unlikely to generate the same identifier. Sequence generators are unique only within a single database, so UUIDs give distributed systems a better guarantee of uniqueness.

- corpus: postgresql
  page: "datatype-character.html"
  from: "There are tw"
  to: "ration type."
  rewrite: |
    ## Special character types

    Table 8.5 shows two further fixed-length character types of PostgreSQL. They are meant only for the internal system catalogs and not for general-purpose use.

    ### The name type

    Identifiers are stored in the name type. Its current length is 64 bytes, made up of 63 usable characters and a terminator. C source code should reference the length through the constant NAMEDATALEN. Because the length is set at compile time, it can be adjusted for special uses, and a future release might change the default maximum.

    ### The "char" type

    The system catalogs use "char" (with the quotes) as a simplistic enumeration type. Unlike char(1), it takes only one byte of storage, so it can hold just a single ASCII character.

- corpus: web
  page: "https://www.forestwholefoods.co.uk/product/organic-sunflower-seeds/"
  from: "Sunflower se"
  to: "nd Selenium."
  rewrite: |
    ## Origin of sunflower seeds

    Sunflower seeds originate in North America, where Native Americans have consumed them for more than 5,000 years and use them for food, oil and dyes. Spanish explorers took the seeds back to Spain, and today they are readily grown around the world.

    ## Nutrition

    Sunflower seeds are nutritionally dense. They contain a wide range of vitamins and minerals that can be hard to obtain, including zinc and vitamin E, which protect the body against oxidative stress.

    A 30 g serving is:

    - **High in:** protein, fibre, thiamin (B1), folate, vitamin E and copper
    - **A source of:** niacin (B3), vitamin B6, magnesium, manganese, phosphorus, zinc and selenium

- corpus: web
  page: "https://www.talkspace.com/"
  from: "## What’s in"
  to: " therapist.”"
  rewrite: |
    ## What Talkspace includes

    - Members get access to a licensed therapist within 2 days or sooner.
    - Therapy sessions take place by video, voice or live chat, as the member chooses.
    - Messaging with the therapist is unlimited and available 24/7, though this may vary by insurance coverage.
    - Members can switch therapists at any time at no cost.
    - Talkcast personalized podcasts give support between sessions.

    ## Reviews

    Talkspace has over 60,000 5-star reviews in which people explain why they love using it. One first-time mom says she was navigating a lot of things, with hormones going back and forth and really rough postpartum anxiety. She says her therapist really heard and understood her, and she advises anyone feeling super-anxious to get a therapist.

- corpus: web
  page: "https://www.bhphotovideo.com/c/product/1082604-REG/nikon_d750_dslr_camera_with.html"
  from: "- Standards:"
  to: "frastructure"
  rewrite: |
    ## Nikon D750 wireless specifications

    The Nikon D750 follows the IEEE 802.11b and IEEE 802.11g standards. Its communications protocol is DSSS/CCK for 802.11b and OFDM for 802.11g. It operates at a frequency of 2412–2462 MHz, on channels 1–11.

    ### Range and speed

    The maximum logical data rate is 54 Mbps. The line-of-sight range is approximately 98.4' (30 m), assuming no interference. Interference may cause the range to vary.

    ### Security and setup

    The camera uses open system or WPA2-PSK authentication and AES encryption. WPS is supported for wireless setup, and the access protocol is Infrastructure.

- corpus: web
  page: "https://www.apple.com/airpods-pro/"
  from: "### Check, a"
  to: "l noise.[21]"
  rewrite: |
    ## Hearing health with AirPods Pro 3

    AirPods Pro 3 improve on the world's first end-to-end hearing health experience, which checks, aids and helps protect hearing.

    - **Hearing Test:** The scientifically validated test can now be taken in a broader range of background conditions.
    - **Hearing Aid:** This feature gains better voice clarity and automatic Conversation Boost. In Transparency, a single charge gives 67% more battery life.
    - **Hearing Protection:** Active protection helps to prevent exposure to loud noise in the environment.

- corpus: web
  page: "https://onehealthohio.org/dental-care/"
  from: "# Procedures"
  to: "30-747-9551."
  rewrite: |
    ## Dental procedures and services

    ONE Health Ohio offers screening exams, cleanings, preventive care, X-rays and digital radiographic analysis. It also provides extractions, tooth-colored fillings, orthodontic evaluations, root canals on select teeth and dental emergency care.

    ## Centers that offer dental care

    Dental care is available at four centers: Youngstown Community Health Center, Lloyd McCoy Community Health Center, Warren West Community Health Center and Falls Family Care.

    ## Walk-in center at Lloyd McCoy

    For a dental emergency, the walk-in center is open on most Saturdays from 1 pm to 4 pm. For questions or concerns, call 330-747-9551.

- corpus: web
  page: "https://www.getbellhops.com/ca/san-francisco/movers/"
  from: "Let us take "
  to: "rthy movers."
  rewrite: |
    ## Moving with Bellhop in San Francisco

    Bellhop takes the anxiety out of moving. For local, long-distance and labor-only moves, it offers transparent pricing, packing and storage services, and trusted professional movers in San Francisco. The phone number is 415-263-9024.

    ## What sets Bellhop apart

    Trusting the moving company that gets you to your new home is important. Bellhop's local movers are background checked, and they and its experienced moving concierge team are ready to earn that trust. The company was built to deliver 24/7 service, transparent pricing, and movers who are accountable and trustworthy.

- corpus: web
  page: "https://www.skullcandy.com/products/crusher-anc-2-sensory-bass-headphones-with-active-noise-canceling"
  from: "Having your "
  to: "ontrol once."
  rewrite: |
    ## Battery life and travel

    The Crusher ANC 2 has a battery life of 50 to 60 hours, depending on whether active noise cancellation is on or off, so the headphones do not die while traveling. Charging for just 10 minutes gives 4 hours of charge. A foldable design helps the headphones fit anywhere.

    ## Adjusting the bass

    Scroll the wheel on the left earcup up or down to increase or decrease the bass on the Crusher ANC 2. Press the control once to switch between Crusher Bass presets.

    ## FAQ

    **How long does the Crusher ANC 2 battery last?**
    It lasts 50-60 hours.

- corpus: web
  page: "https://store.steampowered.com/app/304930/Unturned/"
  from: "- OS *: Wind"
  to: "M\n- Storage: 4 GB available space"
  rewrite: |
    ## System requirements for Unturned

    ### Windows

    | Component | Requirement | Recommended |
    | --- | --- | --- |
    | OS | Windows 7 SP1+ | Windows 10 64-bit |
    | Processor | 3 GHz | 4 GHz |
    | Memory | 8 GB RAM | 16 GB RAM |
    | DirectX | Version 10 | Version 11 |
    | Storage | 4 GB available space | 6 GB available space |

    A broadband Internet connection is the recommended network. From January 1, 2024, only Windows 10 and later versions are supported by the Steam Client.

    ### Minimum on High Sierra

    With High Sierra as the OS, Unturned needs at least a 3 GHz processor, 8 GB of RAM as memory and 4 GB of available storage space.

- corpus: web
  page: "https://extendedstudies.ucsd.edu/certificates/project-management"
  from: "### Required"
  to: " and team..."
  rewrite: |
    ## Required courses

    The foundational course must be completed before participating in BUSA-40715 and BUSA-40970.

    ### Work Team Concepts and Skills (BUSA-40109)

    This course is worth 3 units and costs $695. It is offered in person, online and live online.

    It is for people who work in groups or teams in their workplace. Participants will:

    - Learn to develop effective teams in a project management context, and to implement communication and conversation strategies that help a team meet project goals.
    - Discover the key factors that distinguish teams and shape their excellence, especially communication and conversational dynamics.
    - Study models and theories of conversational dynamics in individuals and groups.
    - Learn to design powerful conversations that produce the desired results.
    - Explore common team issues, including the team charter.

- corpus: debian
  page: "ch02.zh-cn.html"
  from: "| Pin-Priori"
  to: "也绝不安装这个软件包 |"
  rewrite: |
    ## Pin-Priority 对软件包的影响

    在 apt-pinning 中，各 Pin-Priority 值的作用如下：

    - 值为 1001 时，即使是降级软件包的指令，也会安装该软件包。
    - 目标发行版档案库的默认值是 990。
    - 常规档案库的默认值是 500。
    - NotAutomatic 和 ButAutomaticUpgrades 档案库的默认值是 100，已安装软件包也使用 100。
    - NotAutomatic 档案库的默认值是 1。
    - 值为 -1 时，该软件包即使被推荐也绝不安装。

- corpus: debian
  page: "ch04.zh-cn.html"
  from: "在 Debian 11 "
  to: "1 节 “虚拟化系统”。"
  rewrite: |
    ## Debian 中的 cgroup

    Debian 11 Bullseye（2021）采用统一 cgroup 层级架构（unified cgroup hierarchy），又称 cgroups-v2。

    ## 使用示例

    以下场景结合使用 namespaces 与 cgroups，以隔离进程并进行资源控制：

    1. Systemd，见第 3.2 节“Systemd 初始化”。
    2. Docker、LXC 等 Linux 容器，见第 9.11 节“虚拟化系统”。
    3. 沙盒环境，见第 7.6 节“沙盒”。

- corpus: debian
  page: "ch06.zh-cn.html"
  from: "| (警告) | 警告 "
  to: "ostfix 手册页列表"
  rewrite: |
    ## SMTP 端口警告

    出于实践考虑，不要使用纯 SMTP 端口 25，而应改用 SMTPS SSL（SMTPS）端口 465，或带 STARTTLS 的 SMTP 端口 587。

    ## 带 SASL 的 postfix 配置

    若要通过 smarthost 处理网络邮件，应先阅读 postfix 的文档及关键手册页。重要的 postfix 手册页列于表 6.4。

- corpus: debian
  page: "ch08.zh-cn.html"
  from: "在默认情况下，Samba"
  to: "部分翻译活动的后端工具。"
  rewrite: |
    ## Samba 的默认编码

    Samba 默认对 DOS 和 Windows 9x/Me 等老客户端使用 CP850，对 Windows NT、200x、XP 等新客户端则使用 Unicode。要更改老客户端的默认编码，可在 `/etc/samba/smb.conf` 文件中设置 `dos charset`，例如日语用 CP932 表示。

    ## 本地化信息和翻译文档

    Debian 系统显示的错误信息、标准程序输出、菜单、手册页等许多文档和文本信息都有翻译。大部分翻译活动以 GNU gettext(1) 命令工具链作为后端工具。

- corpus: xquad
  page: "a1.html"
  from: "华沙自古以来就是一个多元"
  to: "有一小部分教堂得以重建。"
  rewrite: |
    ## 华沙的人口与宗教

    自古以来，华沙就是一座多元文化城市。1901 年人口普查显示，全市有居民 711,988 名，构成如下：

    - 天主教徒：56.2%
    - 犹太人：35.7%
    - 希腊东正教徒：5%
    - 新教徒：2.8%

    到八年后的 1909 年，犹太人有 281,754 名，占 36.9%；新教徒有 18,189 名，占 2.4%；玛利亚派有 2,818 名，占 0.4%。

    ## 宗教场所

    华沙各地因此修建了数百个宗教礼拜场所。1944 年华沙起义后，这些场所大部分被摧毁。战后，由于波兰的新共产主义当局不鼓励建造教堂，得以重建的教堂只有一小部分。

- corpus: xquad
  page: "a7.html"
  from: "南加州包括一个联合统计区"
  to: "和贝克斯菲尔德大都市区。"
  rewrite: |
    ## 南加州的统计区

    南加州由 1 个联合统计区、8 个大都市区统计区、1 个国际大都市区以及多个大都市分区组成。

    ## 特大都市

    南加州有两个特大都市的人口在 500 万以上：圣地亚哥-提华纳地区有 5,105,768 人，大洛杉矶地区有 17,786,419 人。

    ## 各大都市区的归属

    - 大洛杉矶包含洛杉矶-长滩-圣安娜、河滨-圣贝纳迪诺-安大略和奥克斯纳德-千橡-凡吐拉大都市区。
    - 南部边界地区由埃尔森特罗都市区与圣迭戈-卡尔斯巴德-圣马科斯都市区构成。
    - 圣芭芭拉、圣路易斯奥比斯波和贝克斯菲尔德大都市区位于大洛杉矶以北。

- corpus: xquad
  page: "a9.html"
  from: "历史上，维多利亚州一直是"
  to: "016年10月 关闭）。"
  rewrite: |
    ## 维多利亚州的汽车生产

    福特、丰田和霍顿等主要汽车品牌历史上一直以维多利亚州为生产基地。进入 21 世纪，三家公司都宣布关闭这些基地，澳大利亚因此将不再是全球汽车行业的基地。

    ## 关闭时间

    - **霍顿**：2013 年 5 月发表声明。
    - **福特**：同年 12 月做出决定，其位于 Broadmeadows 和基隆的工厂将在 2016 年 10 月关闭。
    - **丰田**：2014 年 2 月发表声明，关闭年份定为 2017 年。

- corpus: xquad
  page: "a11.html"
  from: "朗肯循环的效率通常受 工"
  to: "电站的原因。[需要引证]"
  rewrite: |
    ## 朗肯循环的效率

    工作流体通常会限制朗肯循环的效率。在压力未达到工作流体超临界水平的情况下，循环的工作温度范围很小。汽轮机的冷凝器温度约 30°C，涡轮机入口温度一般是 565°C，即不锈钢的蠕变极限。由此得到的理论卡诺效率约为 63%，现代燃煤电站的实际效率则是 42%。

    ## 作为底循环

    由于涡轮机入口温度比燃气轮机低，朗肯循环常被用作底循环，与燃气轮机发电站配合。

- corpus: xquad
  page: "a13.html"
  from: "1973年 ，尼克松任命"
  to: " 的美国加油站没有燃料。"
  rewrite: |
    ## 联邦能源办公室

    联邦能源办公室是为协调禁运设立的短期组织，其首任主任威廉·西蒙由尼克松于 1973 年任命。

    ## 石油分配与短缺

    西蒙在 1974 年向各州分配石油，分配量相当于各州 1974 年的石油消耗量。人口未增加的州没有遇到问题，其他州的加油站则经常排队。据美国汽车协会报告，1974 年 2 月最后一周，美国有 20% 的加油站没有燃料。

- corpus: xquad
  page: "a15.html"
  from: "在 英国工党于 1997"
  to: "作者、教育、培训和青年。"
  rewrite: |
    ## 英国与《社会政策协议》

    1997 年英国工党当选并组建政府，此后英国正式签署《社会政策协议》。经过一些小修改，该协议被纳入 1997 年《阿姆斯特丹协议》的《社会宪章》。随后，英国通过了此前依据该协议商定的主要立法：

    - 要求企业进行员工咨询的《工作委员会指令》（1994 年）
    - 《育儿假指令》（1996 年）

    ## 欧盟的政策倡议

    1997 年《阿姆斯特丹协议》及《社会宪章》通过后的十年间，欧盟发起的政策倡议涉及多个社会政策领域：劳动和行业关系、平等机会、健康和安全、公共卫生、儿童保护、残疾人和老年人、贫困、移民工作者，以及教育、培训和青年。

- corpus: xquad
  page: "a17.html"
  from: "栉水母的大小从1毫米（0"
  to: "ρος 意思是“携带”。"
  rewrite: |
    ## 栉水母的大小

    在以纤毛（“毛”）作为主要运动方式的非殖民动物中，栉水母是最大的。其大小介于 1 毫米（0.039 英尺）和 1.5 米（4.9 英寸）之间。

    ## 梳状列

    多数品种有八条与身体等长的条带，叫作梳状列。梳状列上整齐排列着名为“ctenes”的梳状纤毛带。纤毛跳动时，每个梳子的纤毛会碰到下面的梳子。

    ## 名称由来

    “栉水母类”意为“带梳子的”，源自希腊文 κτείς（词干 κτεν-，意为“梳子”）和后缀 -φορος（意为“携带”）。

- corpus: xquad
  page: "a19.html"
  from: "DECnet是 由 Di"
  to: "用于Linux的实现.。"
  rewrite: |
    ## DECnet 概述

    Digital Equipment Corporation 创造了 DECnet 这套网络协议，并于 1975 年首次发布，用来连接两台 PDP-11 微型计算机。DECnet 后来成为最早的点对点网络架构之一，使 DEC 在 1980 年代转变为网络引擎。

    ## 分层

    DECnet 起初由三层构建，1982 年发展为兼容 OSI 的七层网络协议。

    ## 开放性

    虽然协议完全由 Digital Equipment Corporation 设计，但从第二阶段起，DECnet 就是规格公开的开放标准。DEC 之外也开发了一些实现，其中一个用于 Linux。

- corpus: xquad
  page: "a21.html"
  from: "詹姆斯·赫顿 通常被视为"
  to: "了阐述其思想的两卷版本。"
  rewrite: |
    ## 詹姆斯·赫顿

    人们通常把詹姆斯·赫顿看作第一位现代地质学家。

    ## 《地球理论》

    赫顿于 1785 年把论文《地球理论》提交给爱丁堡皇家学会。他在文中提出，地球的年龄一定比以前认为的更老，这样山脉才有足够时间被侵蚀，沉积物才能在海底形成新岩石，再被抬高为干地。1795 年，赫顿发表了阐述其思想的两卷本（第 1 卷、第 2 卷）。

- corpus: xquad
  page: "a23.html"
  from: "乐器画廊于 2010年 "
  to: "物馆借出 35件 乐器。"
  rewrite: |
    ## 乐器画廊关闭

    2010 年 2 月 25 日，乐器画廊关闭，这一决定引起极大争议。5100 多人在议会网站签名在线请愿，克里斯·史密斯因此就藏品的未来向议会提出询问。

    ## 藏品的去向

    布莱恩·戴维斯答复说，博物馆打算保存、关注并向公众展示这些藏品。藏品将重新分配至英国画廊、中世纪和文艺复兴时期画廊，以及计划中的家具与欧洲 1600-1800 新画廊。为确保公众仍能看到这些乐器，霍尼曼博物馆等机构可以借出材料。霍尼曼博物馆将从博物馆借出 35 件乐器，并继续与 V&A 举办乐器联合展览。
