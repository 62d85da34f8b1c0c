# Faithful rewrites, written and labelled by a model. docs/grounding.md credits the sources.

- corpus: web
  page: "https://clickup.com/"
  from: "## It's like"
  to: "ling faster."
  rewrite: |
    ## Time saved with ClickUp

    Third-party research found that ClickUp saves the average company more than 30,000 hours per year, which is like adding 15 full-time employees. It also delivers industry-leading ROI.

    ## ROI

    Over three years, ClickUp delivered an ROI of 384% and helped organizations unlock significant gains in efficiency.

    ## Revenue increase

    By streamlining work, consolidating tools and scaling faster, ClickUp projects drove revenue gains of $3.9M.

- corpus: web
  page: "https://www.boardgamersanonymous.com/anthonys-top-10-board-games-of-2025/"
  from: "1. Star Trek"
  to: "its content."
  rewrite: |
    ## Anthony's top 10 board games of 2025

    1. Star Trek: Captain's Chair
    2. Ayar: The Children of the Sun
    3. The Anarchy
    4. The Elder Scrolls: Betrayal of the Second Era
    5. A Place for All My Books
    6. Shackleton Base: A Journey to the Moon
    7. The Lord of the Rings: Fate of the Fellowship
    8. Moon Colony Bloodbath
    9. Flamecraft Duel
    10. Mistborn: The Deckbuilding Game

    ## Final thoughts

    For Anthony, the year was strong and full of memorable experiences, although it was not a "Voidfall year": no game lived on his table for a month straight. He bets that Star Trek: Captain's Chair is the surest to rise in his all-time rankings over time. Elder Scrolls also has enormous potential as he explores more of its content.

- corpus: web
  page: "https://developer.mozilla.org/en-US/docs/Web/CSS/Flexbox"
  from: "An item can "
  to: " you wanted."
  rewrite: |
    ## How far a flex item can shrink

    A flex item can shrink as far as its `min-content` size. Because this minimum is taken into account when the actual shrinkage is worked out, `flex-shrink` can appear to behave less consistently than `flex-grow`. The article "Controlling ratios of items along the main axis" looks at the algorithm in more detail.

    ## Values are proportions

    The values of `flex-grow` and `flex-shrink` are proportions. If all items are set to `flex: 1 1 200px`, an item that should grow at twice the rate is typically set to `flex: 2 1 200px`. Using `flex: 10 1 200px` and `flex: 20 1 200px` is also possible.

- corpus: web
  page: "https://www.cellarbeastwine.com/blog/wine-for-beginners-guide"
  from: "- Red Wines:"
  to: "four ounces."
  rewrite: |
    ## Serving temperatures

    Red wines are ideal at room temperature or slightly below, at 60-65°F (15-18°C). White and rosé wines should be served chilled in a wine refrigerator, at 45-50°F (7-10°C). Sparkling wines should be well chilled, potentially in an ice bucket, at 40-45°F (4-7°C).

    ## Choosing a wine glass

    | Wine | Glass | Pour |
    | --- | --- | --- |
    | Red | A full-bodied red wine glass with a wider bowl, whose larger surface lets the bouquet develop fully | 5 ounces (standard) |
    | White | A medium-sized bowl, which preserves floral aromas and keeps the temperature cooler | 5 ounces |
    | Sparkling | A flute with a narrower bowl, which concentrates bubbles and aromas | 4 ounces |

- corpus: web
  page: "https://git-scm.com/docs/git-commit"
  from: "## DATE FORM"
  to: "13:13 +0200."
  rewrite: |
    ## Date formats

    The environment variables `GIT_AUTHOR_DATE` and `GIT_COMMITTER_DATE` support these date formats.

    ### Git internal format

    The Git internal format is `<unix-timestamp> <time-zone-offset>`. The `<unix-timestamp>` counts the seconds since the UNIX epoch, and the `<time-zone-offset>` is the offset from UTC, either positive or negative. CET, for example, is 1 hour ahead of UTC, so its offset is `+0100`.

    ### RFC 2822

    This is the standard date format that RFC 2822 describes. An example is `Thu, 07 Apr 2005 22:13:13 +0200`.

- corpus: web
  page: "https://filmmakermagazine.com/132606-us-in-progress-2025-dispatch"
  from: "A handful of"
  to: "ir features."
  rewrite: |
    ## Who is selected

    U.S. in Progress selects between 6 and 10 American filmmakers, and this edition had nine. Each screens 20 minutes of a work-in-progress narrative feature. The features are in various states of completion, and most need only finishing touches such as color correction, sound mixing, VFX and score before they are picture-locked.

    ## Screenings and awards

    The WiP samples are screened in two blocks during one afternoon, exclusively for international industry people and Polish post-production companies. Those companies later award funds to filmmakers of their choosing to help complete the features.

- corpus: web
  page: "https://www.redfin.com/city/17527/NV/Sparks"
  from: "1938 Histori"
  to: "riendly too."
  rewrite: |
    ## Historic Sparks home

    This charming 1938 historic Sparks home is only minutes from Victorian Square. It has 3 beds and 2 baths with main-floor living. The finished basement adds 2 more bedrooms and a family room. The home has character that new builds lack, in a community that you will love living in.

    ## Updates

    Despite the vintage appeal, most of the updates you would want are done, so you can move in and start living.

    - **Flooring:** The main level got brand new laminate flooring in 2024. It is durable, easy to maintain, pet-friendly and perfect for everyday life.
    - **Roof:** The previous owner replaced the roof in approximately 2019, which gives peace of mind about one of a home's most critical and expensive items.

- corpus: web
  page: "https://electricians.promatcher.com/cost/marietta-ga-electricians-costs-prices.aspx"
  from: "### Upgrade Electrical Panel or Wiring\n\n$1,73"
  to: "arch 5, 2021"
  rewrite: |
    ## Cost to upgrade an electrical panel or wiring

    Upgrading a panel to 200 amps costs a fixed fee of $1,739.92 to $2,294.40.

    ### What the estimate covers

    The estimate for the electrical panel upgrade accounts for a mid-grade 200-amp panel, supplies and cleanup. Emergency calls, extensive rewiring and overtime on nights and weekends are not included.

    ### Source

    The ProMatcher Research Team in Atlanta, Georgia (30304) reported this price on March 5, 2021.

- corpus: web
  page: "https://www.decodingai.com/p/ai-workflows-vs-agents-the-autonomy"
  from: "Remember tha"
  to: "timodal Data"
  rewrite: |
    ## The AI Agents Foundations series

    This article belongs to AI Agents Foundations, a series of nine pieces that gives a Python developer the tools to become an AI Engineer.

    ## Roadmap

    1. Workflows vs. Agents (the article you just finished)
    2. Context Engineering (the one to move to)
    3. Structured Outputs
    4. The 5 Workflow Patterns
    5. Tool Calling From Scratch
    6. Planning: ReAct & Plan-and-Execute
    7. ReAct Agents From Scratch
    8. AI Agent's Memory
    9. Multimodal Data

- corpus: web
  page: "https://www.kernel.org/doc/html/latest/process/submitting-patches.html"
  from: "For these re"
  to: "or comments."
  rewrite: |
    ## Writing the patch summary

    A patch summary must describe what the patch changes and why it might be necessary, in no more than 70-75 characters. A well-written summary is both succinct and descriptive, although that is challenging.

    ## Tags

    Tags in square brackets may prefix the summary phrase, as in `Subject: [PATCH <tag>...] <summary phrase>`. Tags describe how the patch should be treated and do not count as part of the summary phrase. Common tags include:

    - `RFC`, which indicates a request for comments.
    - A version descriptor (v1, v2, v3), when multiple versions of the patch have been sent out in response to comments.

- corpus: web
  page: "https://flask.palletsprojects.com/en/stable/quickstart/"
  from: "Why would yo"
  to: "hat for you."
  rewrite: |
    ## Why build URLs with url_for()

    The URL reversing function `url_for()` has several advantages over hard-coding URLs into templates:

    - It is often more descriptive than hard-coded URLs.
    - URLs can be changed in one go, without having to remember to change each hard-coded URL manually.
    - Special characters are escaped transparently during URL building.
    - Generated paths are always absolute, which avoids the unexpected behavior of relative paths in browsers.
    - `url_for()` properly handles an application placed outside the URL root, such as in `/myapplication` rather than `/`.

- corpus: web
  page: "https://getfreewrite.com/blogs/articles/75-percent-mechanical-keyboard?srsltid=AfmBOorvhGom9bCwPR-jvPo9rde6Oat_alLxd60-Pa3z9e74-Y2PAzRA"
  from: "### Why It Stands Out\n\n- C"
  to: "een devices."
  rewrite: |
    ## Why it stands out

    The keyboard can be customized with hot-swappable switches and an OLED display. Its compact layout keeps a workspace clean and organized, and its wireless connectivity options make switching between devices easy.

    ## NuPhy Halo75 V2

    The NuPhy Halo75 V2 is a sleek, modern mechanical keyboard for work and play, with great performance and style. It pairs high customizability with a compact 75% layout. The Halo75 V2 meets the needs of people who type long documents, game or simply enjoy the aesthetics.

    ### Connectivity

    The Halo75 V2 connects by 2.4G wireless, Bluetooth or wired USB-C, so transitions between devices are smooth.

- corpus: web
  page: "https://www.twilio.com/en-us/messaging"
  from: "Toll-free numbers "
  to: "5) 568-00XX."
  rewrite: |
    ## Toll-free numbers

    A toll-free number has 10 digits and a standard prefix such as 800 or 833, for example 1-833-456-78XX. Toll-free numbers work for both calls and text messages. They support high throughput for high-volume use cases such as notifications, alerts and promotions, and those use cases require a verification process.

    ## A2P 10DLC

    A2P 10DLC stands for application-to-person 10-digit long codes. These numbers have a local prefix, for example +1 (415) 568-00XX.

- corpus: web
  page: "https://marketingsherpa.com/article/chart/digital-marketing-pricing"
  from: "While Friedm"
  to: " he told me."
  rewrite: |
    ## Rates in the states Friedman uses

    Friedman has had luck in three states that the DesignRush data puts on the more expensive side. All three have above-average hourly rates:

    | State | Hourly rate |
    | --- | --- |
    | Tennessee | $89.68 |
    | Missouri | $95.03 |
    | Nebraska | $95.95 |

    The chart gives an idea of where to start, but costs can also be reduced in above-average states.

    ## Friedman's savings

    Those states brought Friedman modest cost savings. He said that using freelancers in low-cost states has not been revolutionary, but it lowered marketing costs by about 5% to 10% with no drop in effectiveness. The money is generally rolled into more marketing.

- corpus: web
  page: "https://flatironschool.com/blog/an-introduction-to-professional-software-development/"
  from: "After standu"
  to: " the typing!"
  rewrite: |
    ## Pair programming

    Developers usually write code after standup. Some teams do part of that solo, but at least some time is probably spent pair programming, in which two developers share one computer. Although this may sound like an inefficient use of time, studies show that at worst pairing is only slightly less efficient than individual coding. The substantial reduction in bugs more than pays for any inefficiency.

    ## Mob programming

    Some teams also do mob programming: 3, 4, 5 or even 10 developers work together and share ideas while a single "driver" types the code. Both pairing and mob programming show that coding's real value lies in the thinking rather than the typing.

- corpus: web
  page: "https://mostly-adequate.gitbook.io/mostly-adequate-guide"
  from: "#### Contrib"
  to: " constructs."
  rewrite: |
    ## Project documents

    For contributing, see CONTRIBUTING.md. For translations, see TRANSLATIONS.md. For the FAQ, see FAQ.md.

    ## Future plans

    ### Part 1

    Part 1 covers the basics in chapters 1-7. It is an initial draft, which the author updates as errors are found, and help is welcome.

    ### Part 2

    Chapters 8-13 make up Part 2, which addresses type classes from functors and monads through to traversable. The author hopes to squeeze in transformers and a pure application.

    ### Part 3

    Part 3 (chapters 14+) will walk the fine line between practical programming and academic absurdity, looking at comonads, f-algebras, free monads, yoneda and other categorical constructs.

- corpus: web
  page: "https://worldpodcast.network/podcasts/category/Technology"
  from: "Pour yoursel"
  to: "t@gmail.com."
  rewrite: |
    ## The Steering Committee Podcast

    The Steering Committee is a laid-back podcast from Colorado about all things cars and driving, where it is okay to obsess about cars. Hosts Ryan and Doug invite listeners to pour a whiskey and join them. Follow them on Instagram at @thesteeringcommitteepodcast and @ryanbahrke.

    ## Sponsor discount codes

    Listeners who want to upgrade the garage flooring under their Porsche or need new shades can save with these sponsor codes:

    - **Swisstrax:** enter STEER15 at checkout on swisstrax.com to get 15% off an order.
    - **goodr sunglasses:** enter STEERING15 at checkout on goodr.com to get 15% off a first order.

    ## Contact

    Send sponsorship, media or industry inquiries by email to thesteeringcommitteepodcast@gmail.com.

- corpus: web
  page: "https://store.steampowered.com/app/236390/War_Thunder/"
  from: "- OS: Catali"
  to: "5 GB available space"
  rewrite: |
    ## War Thunder requirements on Mac

    War Thunder needs the Catalina 10.15 OS, a Core i5 processor of at least 2.2 GHz and 6 GB of RAM. Intel Xeon is not supported. For graphics it needs an Intel Iris Pro 5200 (Mac) or an AMD/Nvidia analog for Mac, with Metal support. The minimum supported resolution is 720p. It also needs a broadband Internet connection and 70 GB of available storage space.

    ## Recommended requirements

    The recommended OS is Big Sur v. 10.16 or newer. The recommended processor is an Intel Core i7; Xeon processors are not supported. The recommended memory is 8 GB of RAM, and the recommended graphics is a Radeon Vega II or higher with Metal support. A broadband Internet connection and 95 GB of available storage space are recommended.

- corpus: web
  page: "https://www.npr.org/sections/science/"
  from: "## Teen slee"
  to: "ournal JAMA."
  rewrite: |
    ## Teen sleep is being wrecked by more than phones

    Published March 6, 2026.

    Teens do not get enough sleep, and a study spanning two decades suggests that the problem is worsening. According to the scientists, the share of high schoolers with insufficient sleep, defined as less than 7 hours a night, rose from 69% to 77%.

    ## Who is affected

    There was no throughline. Bad sleep habits appeared across most teen demographics, including race, gender and grade level. The journal JAMA published the findings this week.

- corpus: web
  page: "https://lwn.net/"
  from: "## Buildroot"
  to: "\"oldtimers\"."
  rewrite: |
    ## Buildroot 2026.02 release

    Buildroot is a tool that generates embedded Linux systems through cross-compilation. Peter Korsgaard announced its version 2026.02, as posted by jzb under Development on Thursday, March 5, 2026 at 18:33 UTC.

    ## Notable changes

    - Support for HPPA was added.
    - The 6.19.x kernel headers are used by default.
    - SBOM generation is better.

    ## Development cycle

    The cycle was again very active: 97 unique contributors made over 1,500 changes. Korsgaard said he was very happy to see so many "new" people alongside the "oldtimers".

- corpus: web
  page: "https://gvbuild.com/house-renovation-costs-in-the-bay-area-room-by-room-breakdown/"
  from: "- New floori"
  to: "0 – $50,000+"
  rewrite: |
    ## Renovation work

    The work can include new hardwood, engineered wood or tile flooring, lighting upgrades and recessed lighting, and custom cabinetry or media walls. It can also involve structural changes, such as opening walls to create an open floor plan.

    ## Bedroom renovation costs in the Bay Area

    Bedroom renovations are usually more affordable, yet they add significant comfort and value. A basic remodel costs $10,000 to $20,000. A luxury remodel with custom closets or a suite addition costs $25,000 to $50,000+.

    ## FAQ

    **What does a basic bedroom remodel cost?**
    It costs between $10,000 and $20,000.

- corpus: xquad
  page: "a6.html"
  from: "路德的著作广为流传，早在"
  to: " 《论基督教的自由》 。"
  rewrite: |
    ## 路德著作的传播

    早在 1519 年，路德的著作就已传至法国、英格兰和意大利，流传甚广。为了听他演讲，学生们纷纷涌入威腾博格。

    ## 早期的创作

    早期是路德最具创造力、最高产的时期之一。他发表了加拉太书的短评，以及关于圣经诗篇的论文。1520 年，他发表了最著名的三部著作：

    1. 《致德国基督教贵族》
    2. 《论巴比伦人对教会的囚禁》
    3. 《论基督教的自由》

- corpus: xquad
  page: "a24.html"
  from: "在 20世纪70年代 初"
  to: "都成为全时段的合作伙伴。"
  rewrite: |
    ## 美国广播公司的转折点

    美国广播公司于 20 世纪 70 年代初完成向彩色电视的过渡。这十年是该公司的转折点：其收视率开始超过哥伦比亚广播公司与美国全国广播公司，在电视网络中排名第一。

    ## 数据的运用

    公司开始借助行为与人口数据，更好地确定广告时段应出售给哪类赞助商，并推出吸引特定受众的节目。

    ## 观众份额增长的原因

    几个较小的市场发展壮大，足以让三家电视网都成为全时段合作伙伴，这在很大程度上推动了美国广播公司观众份额的增长。

- corpus: xquad
  page: "a25.html"
  from: "﻿按照他父亲之前的安排，"
  to: "娶了几个贵贱通婚的妻子。"
  rewrite: |
    ## 铁木真与孛儿帖的婚姻

    为巩固部落间的联盟，铁木真遵照父亲先前的安排，在 16 岁左右迎娶了翁吉剌惕部落的孛儿帖。婚后不久，蔑儿乞人绑架了孛儿帖，传言她被送给他人做妻子。铁木真得到克烈部落的札木合（他的朋友，也是未来的对手）及其保护者脱斡邻勒王汗的帮助，把她救了出来。

    ## 术赤的出身

    孛儿帖在 9 个月后生下儿子术赤（1185–1226），术赤的出身因此蒙上阴影。虽然术赤的身份受到怀疑，铁木真也按传统娶了几位贵贱通婚的妻子，但孛儿帖始终是他唯一的皇后。

- corpus: xquad
  page: "a29.html"
  from: "《工程新闻记录》(ENR"
  to: "据来对承包巨头进行排名。"
  rewrite: |
    ## 《工程新闻记录》

    建筑行业杂志《工程新闻记录》（ENR）每年收集并报告设计和建筑公司的规模数据，并公布两份名单：

    - 美国最大公司前 40 名
    - 全球最大公司前 250 名，按国外营业额计算

    ## 细分市场

    ENR 在 2014 年编制了九个细分市场的数据，分为交通运输、石油化工、房屋建筑、电力工程、工业、水利、制造业、下水道/废物、电信、有害垃圾，其它项目归入第十类。前 400 名报告依据交通运输、下水道、污水和有害垃圾处理的数据为承包巨头排名。

- corpus: xquad
  page: "a30.html"
  from: "南非一些最古老的学校是由"
  to: "on needed]）。"
  rewrite: |
    ## 南非私立学校的历史

    19 世纪早期，传教士在南非建立了私立教会学校，其中一些是该国最古老的学校。此后私立学校的数量持续增长。

    ## 法律规定

    种族隔离制度废除后，南非有关私立教育的法律出现重大变化。1996 年《南非学校法案》认可的学校有两类：一类是由国家控制的“公立”学校；另一类是“独立”学校，包括传统私立学校和私人管理学校。

- corpus: xquad
  page: "a31.html"
  from: "卡内基基金会认为哈佛大学"
  to: "提前招生计划被重新采用。"
  rewrite: |
    ## 哈佛大学的本科录取

    按照卡内基基金会的看法，哈佛大学本科录取“选择性更强，转学率更低”。2019 届的录取率创下历史新低，仅为 5.3%，是所有国立大学中第二低的。

    ## 提前录取

    由于提前录取计划被认为不利于低收入和少数族裔申请人，哈佛学院于 2007 年将其取消。不过，学院对 2016 级新生重新采用了提前招生计划。

- corpus: xquad
  page: "a32.html"
  from: "杰克逊维尔 是美国佛罗里"
  to: "为 1,345,596。"
  rewrite: |
    ## 杰克逊维尔概况

    杰克逊维尔是杜瓦尔郡的所在地，也是杰克逊维尔大都市区的主要城市。它是美国州间连接地区面积最大的城市。1968 年市政府合并后，城市规模变得巨大，大部分都市人口被计入城市范围。

    ## 人口

    - 2014 年，该市人口估计为 853,382 人，在佛罗里达州和东南部均为最多，在美国城市中排第 12。
    - 2010 年，杰克逊维尔大都市区人口为 1,345,596。

- corpus: xquad
  page: "a33.html"
  from: "虽然经济增长可能会在人类"
  to: "贫 方面取得显著进展。”"
  rewrite: |
    ## 经济增长与减贫

    经济增长在人类发展、减贫和实现千年发展目标中可能起核心作用。但发展群体普遍认为，要确保社会较贫困阶层参与经济增长，必须付出特别的努力。联合国秘书长潘基文指出，经济增长虽有必要，却不足以推动减贫取得显著进展。

    ## 不平等的影响

    贫困的增长弹性，即经济增长对减贫的影响，可能取决于现有的不平等水平。以人均增长率 2%、贫困人口占 40% 的国家为例：不平等程度较低时，10 年内可将贫困人口减少 2 倍；不平等程度较高时，实现同样目标需要近 60 年。

- corpus: xquad
  page: "a34.html"
  from: "《神秘博士》在舞台上出现"
  to: "末上演，但没有博士一角。"
  rewrite: |
    ## 《神秘博士》的舞台演出

    《神秘博士》曾多次登上舞台。

    - **20 世纪 60 年代末**：特里•纳辛克创作的舞台剧《戴立克人的诅咒》上演，剧中没有博士一角。
    - **20 世纪 70 年代初**：特雷弗·马丁出演了《神秘博士和通往末日的七个关键》中的一个角色。
    - **20 世纪 80 年代末**：乔恩·佩特威和科林·贝克在《神秘博士——终极冒险》中分别扮演不同时期的博士。佩特威生病期间，有两场演出由大卫·班克斯扮演医生。

    此外，还有其他原创剧本作为业余作品搬上舞台，博士由其他演员扮演。

- corpus: xquad
  page: "a36.html"
  from: "元英宗 是元仁宗儿子及其"
  to: "子失败后，泰定帝也被弑。"
  rewrite: |
    ## 元英宗的统治

    元仁宗的儿子元英宗继承了皇位，1321 年至 1323 年在位，仅统治两年。他得到新任中书右丞相拜住的支持，延续父亲的政策，以儒治国。其父开始编纂的元朝法度规章大集《大元通制》（大元的综合制度），在他任内正式颁布。

    ## 政变

    五位反对派王子参与了一场政变，元英宗遇刺身亡。政变可能与草原贵族反对儒教改革有关。这些王子拥护泰定帝登基，而泰定帝安抚各王子失败，随后也被弑。

- corpus: xquad
  page: "a37.html"
  from: "2013 年，肯尼亚前总"
  to: "内访问肯尼亚的美国总统。"
  rewrite: |
    ## 2013 年的外交

    因 2007 年选举的余波，肯尼亚前总统肯雅塔与前副总统威廉·鲁托在 2013 年受到国际刑事法庭审判。美国总统巴拉克·奥巴马在 2013 年年中访问非洲时避开了肯尼亚。同年夏末，应中国国家主席习近平的邀请，肯雅塔短暂停留俄罗斯后访问中国。他一直没有以总统身份访问美国。

    ## 奥巴马访问肯尼亚

    奥巴马于 2015 年 7 月访问肯尼亚，是第一位在任期内到访该国的美国总统。

- corpus: xquad
  page: "a38.html"
  from: "第一工作组决策者报告摘要"
  to: "确探测到温室效应的增强。"
  rewrite: |
    ## 第一工作组的结论

    第一工作组在决策者报告摘要的执行摘要中指出，某些人类活动的排放会使大气中温室气体浓度持续增加，进而使地表平均温度额外升高。他们肯定地计算出，温室效应增强有五成以上归咎于二氧化碳。

    ## 已观测到的升温

    工作组判断，过去 100 年全球平均地表大气温度上升了 0.3°C 到 0.6°C。这与大气预测模型基本一致，但幅度也和自然气候变化相同。

    ## 预测

    在一切如旧（business as usual, BAU）的情境下，预计 21 世纪全球平均气温每 10 年上升约 0.3°C。未来 10 年或更长时间内，温室效应的增强不太可能被明确探测到。

- corpus: xquad
  page: "a39.html"
  from: "叶绿体有自己的 DNA，"
  to: " 的结构和内容产生偏见。"
  rewrite: |
    ## 叶绿体 DNA

    叶绿体拥有自己的 DNA，又称质体基因，常缩写为 ctDNA 或 cpDNA。

    ## 研究历程

    1962 年，其存在首次得到证实。1986 年，两支日本研究团队首次完成测序，对象是苔类和烟叶的叶绿体 DNA。此后，多个物种的数百种叶绿体 DNA 相继被测序，其中大多来自陆生植物和绿藻类。由于灰胞藻门、红藻门及其他藻类的研究极为不足，人们对“典型”叶绿体 DNA 结构和内容的认识可能存在偏见。

- corpus: xquad
  page: "a40.html"
  from: "第三种类型的猜想涉及到素"
  to: "强的克拉梅尔猜想所导出。"
  rewrite: |
    ## 关于素数分布的猜想

    第三类猜想与素数的分布有关。

    - **孪生素数猜想**：相差 2 的素数（孪生素数）有无限多对。
    - **波利尼亚克猜想**：孪生素数猜想的强化版，认为对任意正整数 n，相差 2n 的连续素数有无限多对。
    - 另有猜想认为，形式为 n2 + 1 的素数有无限多个。

    以上猜想均为申策尔猜想的特例。

    ## 平方数之间的素数

    布罗卡猜想认为，两个大于 2 的连续素数的平方数之间总有至少 4 个素数。勒让德猜想可由更强的克拉梅尔猜想导出，它认为对每个正整数 n，在 n2 与 (n + 1)2 之间总存在一个素数。

- corpus: xquad
  page: "a41.html"
  from: "一战结束时，根据《凡尔赛"
  to: "，所以并不愿意阻拦德军。"
  rewrite: |
    ## 协约国占领莱茵兰

    一战结束时签订的《凡尔赛条约》规定，莱茵兰由协约国占领至 1935 年，之后成为非军事化地区，德军不得进入。条约整体及这一特别条款激起了德国的仇恨情绪，被认为促进了阿道夫·希特勒攫取权力。1930 年，协约国撤离莱茵兰。

    ## 德军重新占领

    德军于 1936 年重新占领莱茵兰，这在德国是重大喜讯。协约国本可以加以阻止，但当时英国和法国对德采取绥靖政策，不愿阻拦。

- corpus: xquad
  page: "a42.html"
  from: "与下议院一样，申请成为苏"
  to: "不可取得苏格兰议会席位。"
  rewrite: |
    ## 苏格兰议会议员的资格

    和下议院相同，申请成为苏格兰议会议员须满足很多资格条件，相关介绍见《1975年下议院取消资格法令》与《1981年英国国籍法令》。议员须年满 18 周岁，并且是英国、爱尔兰共和国、英联邦国家或英国海外领土的公民，或是在英国居住的欧盟公民。

    ## 不具备资格的人员

    - 警察和武装力量人员
    - 公务员和外国立法机构成员
    - 依据《2003年心理健康（照顾和治疗）（苏格兰）法令》被判定为精神失常的个人

- corpus: xquad
  page: "a43.html"
  from: "在英国和德国学习 法律和"
  to: "代政治和法律思想的作用。"
  rewrite: |
    ## 伊克巴勒的经历

    伊克巴勒在英国和德国学习法律与哲学期间，加入了全印度穆斯林联盟伦敦分会。1908 年回到拉合尔后，他把部分时间用于法律实践和哲学诗歌，并继续活跃于穆斯林联盟。

    ## 政治立场

    伊克巴勒不支持印度参加第一次世界大战，也批判奉行主流印度民族主义和世俗主义的印度国民大会党。他与穆罕默德·阿里·乔哈尔、穆罕默德·阿里·真纳等穆斯林政治领袖联系密切。

    ## 著作

    1934 年，牛津大学出版社将他的七次英语讲座以《伊斯兰教的宗教思想重建》为书名出版。讲座详述了伊斯兰教作为宗教以及现代政治、法律思想的作用。

- corpus: xquad
  page: "a44.html"
  from: "法国于 1830年 控制"
  to: "战提供了重要的人力资源。"
  rewrite: |
    ## 法国殖民帝国的重建

    法国虽在 1830 年就控制了阿尔及利亚，但直到 1850 年后才认真重建全球帝国。建设主要集中于北非、西非和东南亚，也涉及中非、东非和南太平洋。法国共和党人起初持反对意见，在德国开始建立殖民帝国后才转而支持。

    ## 新帝国的作用

    新帝国在发展中与法国开展贸易，提供原材料并购买制成品。它为法国树立威望，传播法国的文明、语言和天主教，还在两次世界大战中提供了重要的人力资源。

- corpus: xquad
  page: "a46.html"
  from: "英国移民以 20比1 的"
  to: "与当地部落进行皮草交易。"
  rewrite: |
    ## 英国移民的人口与分布

    英国移民约有 150 万人，与法国的比例为 20 比 1。他们分布于欧洲大陆东海岸，北起新斯科舍和纽芬兰，南至格鲁吉亚。人口虽集中于沿海地区，定居点却在向内陆发展。

    ## 土地

    由于授予省级特许证时欧洲大陆的范围尚不明确，许多较老殖民地的土地所有权可任意向西部延伸。新斯科舍省于 1713 年从法国手中夺得，仍有大量人口讲法语。英国还征用了鲁珀特的土地，哈德逊湾公司在当地同部落进行皮草交易。
