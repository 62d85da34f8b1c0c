# Faithful rewrites, written and labelled by a model. docs/grounding.md credits the sources.

- corpus: web
  page: "https://www.newtwist.com/product/latelier-nawbar-warrior-princess-diamond-drop-necklace-small-handmade-18k-gold-bracelet-inlaid-with-0-18-ct-diamond-drop-and-encrusted-in-0-07-ct-of-round-white-diamonds/"
  from: "This version"
  to: "ds, quantity"
  rewrite: |
    ## Design

    This version of the warrior design by L'atelier is built around the brand's signature gold bar with an industrial vibe. Half rings in yellow and silver tones wrap the bar, and twinkling diamonds frame a larger diamond drop shaped like a tear. The small Warrior Princess Diamond Drop Necklace from L'atelier Nawbar is handmade in 18K gold, inlaid with a 0.18 ct diamond drop and encrusted with 0.07 ct of round white diamonds.

    ## Specifications

    - **Metal:** 18K gold
    - **Diamonds:** .07 TCW
    - **Pendant size:** 5/16″ x 3/4″
    - **Chain length:** adjustable from 15 1/2″ to 16 1/4″

    ## How to wear it

    L'atelier recommends layering the necklace with other favorite chains.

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
  page: "https://hevycoach.com/fitness-trends/"
  from: "Despite the c"
  to: "apid growth."
  rewrite: |
    ## The rise of artificial intelligence

    Among countless tech innovations, artificial intelligence (AI) is an especially transformative force and has captured collective attention.

    ## How fast ChatGPT grew

    ChatGPT is an AI chatbot made by OpenAI and launched in November 2022. Its growth was mind-bogglingly rapid: OpenAI reports that ChatGPT reached 1 million users only 5 days after its launch (8). By comparison, Netflix needed 3.5 years to reach the same milestone, and Facebook took 10 months.

    ## FAQ

    **When did ChatGPT launch?**
    ChatGPT launched in November 2022.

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
  page: "https://www.takethemagicstep.com/training-exercise/beginners/run-a-marathon-in-one-year-a-long-term-training-schedule-for-beginners/"
  from: "The main goa"
  to: "2 miles (s) |"
  rewrite: |
    ## Goal of Phase III

    Phase III mainly aims to build more endurance and speed. As in phase 2, take a recovery week after two to three training weeks have gone well. During a recovery week, train only three times and run as you feel in order to keep fit.

    ## Reading the schedule

    "Red" days mark the harder, faster workouts, and "green" days mark the long, easy runs. The various workouts are explained further at the bottom of the schedule.

    ## Typical week during Phase III

    | Day | Beginning | End |
    | --- | --- | --- |
    | Monday | Rest | Rest |
    | Tuesday | 6 miles (s) | 6 miles (s) |
    | Wednesday | 5 miles (m-f) | 6 miles (m-f) |
    | Thursday | Rest | Rest |
    | Friday | 5-6 miles (s) | 6 miles (s) |
    | Saturday | 6 miles (m) | 7 miles (m) |
    | Sunday | 9 miles (s) | 12 miles (s) |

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
  page: "https://www.freedoniagroup.com/industry-study/plumbing-fixtures-fittings-us"
  from: "### Global H"
  to: "nstallation."
  rewrite: |
    ## Global Housing Report

    The Global Housing report is a Freedonia market research report in the Industry Reports category. It examines the existing housing stock and new housing construction worldwide, at a time when countries are trying to address shortages and improve housing options. The report is new as of December 2025 and has 77 pages. A free sample is available.

    ## US Countertops Market industry research report

    This Freedonia study analyzes the US countertops industry, which is worth $7.4 billion. It gives historical demand data on countertop sales for 2013, 2018 and 2023, along with forecasts for 2028 and 2033. The data is broken down by surface material, market and area of installation.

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

- corpus: web
  page: "https://www.supermove.com/blog/top-moving-companies-nyc-residential"
  from: "## 16. Konst"
  to: "s your time."
  rewrite: |
    ## Konstantly Moving

    ### Ratings

    Konstantly Moving has an average rating of 4.95 from a total of 146 reviews.

    ### Background and service

    Although the company was started in 2015, Konstantly Moving has more than 17 years of moving industry experience. It gives customers exceptional, leading service. Konstantly believes that New Yorkers deserve efficient, fast and professional work as well as outstanding service, because time is the most important asset in fast-paced New York City.

- corpus: python
  page: "library/re.html"
  from: "Split string"
  to: "3', '9']\n```"
  rewrite: |
    ## Splitting a string by a pattern

    The function splits string at each occurrence of pattern. When maxsplit is nonzero, no more than maxsplit splits are made, and the rest of the string becomes the final element of the list. When pattern contains capturing parentheses, the resulting list also includes the text of all groups in the pattern.

    ## Examples

    ```python3
    >>> re.split(r'\W+', 'Words, words, words.')
    ['Words', 'words', 'words', '']
    >>> re.split(r'(\W+)', 'Words, words, words.')
    ['Words', ', ', 'words', ', ', 'words', '.', '']
    >>> re.split(r'\W+', 'Words, words, words.', 1)
    ['Words', 'words, words.']
    >>> re.split('[a-f]+', '0a3B9', flags=re.IGNORECASE)
    ['0', '3', '9']
    ```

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
  page: "datatype-pg-lsn.html"
  from: "Internally, "
  to: "FF/FFFFFFFF."
  rewrite: |
    ## Representation

    An LSN represents a byte position in the write-ahead log stream and is internally a 64-bit integer. It prints as two hexadecimal numbers separated by a slash, each with up to 8 digits, such as `16/B374D848`.

    ## Operators

    - **Comparison:** pg_lsn supports standard comparison operators such as `=` and `>`.
    - **Difference:** subtracting two LSNs with the `-` operator gives the number of bytes between those write-ahead log locations.
    - **Adding and subtracting bytes:** `+(pg_lsn,numeric)` adds a number of bytes to an LSN, and `-(pg_lsn,numeric)` subtracts them.

    The calculated LSN should stay within the range of the pg_lsn type, from `0/0` to `FFFFFFFF/FFFFFFFF`.

- corpus: postgresql
  page: "datatype-datetime.html"
  from: "Here weeks, "
  to: "l on output."
  rewrite: |
    ## Weeks

    In this case the smaller and larger time units were combined and normalized, but weeks were kept separate. A week is understood as "7 days".

    ## Fractional input

    Input fields may contain fractional parts, as in '1.5 weeks' or '01:02:03.45'. Since interval stores only integral fields internally, it has to convert fractional values into smaller units:

    - For units greater than months, the fractional part is rounded to an integer number of months. For example, '1.5 years' turns into '1 year 6 mons'.
    - For weeks and days, the fractional part is computed as an integer number of days and microseconds, on the assumption of 24 hours per day and 30 days per month. For example, '1.75 months' turns into 1 mon 22 days 12:00:00.

    On output, only seconds are ever shown as fractional.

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
  page: "https://www.apple.com/shop/buy-mac"
  from: "### LOW MONT"
  to: "t - Ways to Save"
  rewrite: |
    ## Ways to save on a Mac

    ### Low monthly payments

    Customers who check out at Apple using Apple Card Monthly Installments pay 0% APR over 12 months (footnote §).

    ### Apple Card

    Apple Card gives 3% back in Daily Cash.

    ### Certified refurbished

    Refurbished Apple products are backed by a 1-year warranty.

    ### Education pricing

    Shopping on the Education Store lets customers save with education pricing (footnote 2).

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
  page: "https://www.liberty.edu/online/tuition-and-fees/"
  from: "### Undergra"
  to: " $375/hour |"
  rewrite: |
    ## Undergraduate tuition

    Full-time undergraduate tuition is $390 per hour. Part-time students pay $455 per hour, and military students pay $250 per hour.

    ## Graduate tuition

    Full-time graduate tuition is $580 per hour. Part-time students pay $645 per hour, and military students pay $290 per hour.

    ## Seminary tuition

    The seminary block rate is $2,850 per semester. The graduate military and doctoral military rates are also $2,850 per semester.

    ## Doctorate tuition

    Full-time doctorate tuition is $610 per hour. Part-time students pay $675 per hour, and the military rate is as low as $375 per hour.

    ## FAQ

    **What does part-time graduate study cost at Liberty University?**
    It costs $645 per hour.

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
  page: "https://leverx.com/services/ai-consulting-services"
  from: "LeverX opera"
  to: "equirements."
  rewrite: |
    ## Standards compliance

    To ensure reliability and quality in each project, LeverX complies with international standards, including ISO 9001, ISO 27001, ISO 22301 and ISO 55001.

    ## Investment in innovation

    Every year LeverX dedicates more than 10,000 man-hours to research into innovative technologies. LeverX helps clients address business challenges efficiently by integrating advanced solutions like AI, IoT, data science, big data and blockchain.

    ## Flexibility

    The LeverX team adapts every development phase to the client's specific requirements, keeps the process transparent and helps deploy projects quickly.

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
  page: "https://www.wayfair.com/furniture/sb0/sofas-c413892.html"
  from: "## 82.7\" Che"
  to: "it your own."
  rewrite: |
    ## 82.7" Chenille Modern Sofa by House of Hampton

    ### Price and delivery

    This upholstered couch with rolled arms, in Khaki, costs $549.99, reduced from $599.99. It comes with free 2-day delivery and arrives by Tuesday, March 10.

    ### Rating

    The sofa is rated 4.4 out of 5 stars, based on 73 votes.

    ### Description

    The 82'' chenille sofa combines a streamlined silhouette with classic comfort, which gives it versatile appeal. It is made of engineered wood and has rolled arms, plush seat cushions and soft chenille upholstery for a relaxing feel. The generous size provides ample seating but does not overwhelm a space. Decor styles from traditional to contemporary are complemented by its neutral tone. Owners can make it their own by adding a blanket or a pair of colorful throw pillows.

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
  page: "https://writingguru.net/"
  from: "✔ 10X+ Award"
  to: "er Sidekick."
  rewrite: |
    ## Awards and recognition

    Wendi Weiner is a 10X+ award-winning career expert.

    - Recruiter.com rated her the #1 Resume Expert.
    - She received the American Bar Association Award for Service to the Legal Profession in 2025, for advancing lawyer careers.
    - Career Directors International named her Best Career Professional, as voted by industry peers.
    - The IT executive search firm Heller Search Group has listed her as a Recommended Executive Resume Writer since 2018.
    - Balance Careers named her the Best Executive Resume Writing Service.
    - Career Sidekick included her among its 9 Best Career Coaches Online.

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
  page: "https://www.geico.com/travel-insurance/"
  from: "ExactCare is"
  to: "information."
  rewrite: |
    ## Who provides the coverage

    Berkshire Hathaway Specialty Insurance Company underwrites both ExactCare and AirCare, and both are secured through the GEICO Insurance Agency, LLC. Berkshire Hathaway Global Insurance Services, LLC provides ExactCare. Because benefits may vary by jurisdiction, customers should confirm availability with a representative.

    ## Disclaimer

    These general policy descriptions are general information, meant to help customers understand the different coverage types. They do not refer to a specific insurance contract. Nor do they modify any definition, exclusion or other provision expressly stated in an insurance contract. To fully understand their coverages, customers are encouraged to read their policy contract and speak to their insurance representative.

    ## Contact

    Questions about coverage can be sent to assist@bhtp.com or asked at 844-411-2487. Additional legal and privacy information is at [www.bhtp.com/legal/disclaimer](https://www.bhtp.com/legal/disclaimer).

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
  page: "https://www.ifixit.com/products/jimmy"
  from: "|  |  |\n| --"
  to: "ight spaces."
  rewrite: |
    ## Jimmy specifications

    The Jimmy is made of 301 stainless steel, and its handle has a polymer core with a rubberized grip. It measures 8.25" x 2.4" x 2.4" (21 x 6.1 x 0.6 cm). Its iFixit part number is IF145-259-1. The Jimmy has a lifetime guarantee.

    ## Precision

    For delicate electronic repairs, the Jimmy's nimble steel blade and ergonomic handle provide precise control.

    ## Strength and flexibility

    The blade slips effortlessly into tight spaces because its high-quality 301 stainless steel is both strong and flexible.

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
  page: "ch01.zh-cn.html"
  from: "| (注意) | 注意 "
  to: " 节 “虚拟控制台”）。"
  rewrite: |
    ## 阅读提示

    已经在类 Unix 系统上用过一段时间命令行工具的读者，可能已掌握本文档的内容，可以把它当作回顾和实战检验。

    ## 控制台基础：shell 提示符

    在未安装 GNOME、KDE 等 GUI 的情况下，系统启动后会显示字符登录界面。若主机名是 foo，登录提示符如下所示。

    即使安装了 GUI 环境，按 Ctrl-Alt-F3 仍可进入基于字符的登录提示符，按 Ctrl-Alt-F2 则返回 GUI 环境。详情见第 1.1.6 节“虚拟控制台”。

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
  page: "ch07.zh-cn.html"
  from: "| 软件包 | 流行度 "
  to: "ME 的高级配置设置 |"
  rewrite: |
    ## GUI 软件包

    - **mutter** 是 GNOME 的 mutter 窗口管理器 [auto]，软件包大小为 199，流行度为 V:3, I:99。
    - **xwayland** 是在 wayland 之上运行的 X 服务端 [auto]，软件包大小为 2336，流行度为 V:176, I:240。
    - **gnome-remote-desktop** 是基于 PipeWire 的 GNOME 远程桌面后台守护进程（daemon）[auto]，软件包大小为 1036，流行度为 V:62, I:146。
    - **gnome-tweaks** 提供 GNOME 的高级配置设置，软件包大小为 1202，流行度为 V:16, I:200。

- corpus: debian
  page: "ch08.zh-cn.html"
  from: "在默认情况下，Samba"
  to: "部分翻译活动的后端工具。"
  rewrite: |
    ## Samba 的默认编码

    Samba 默认对 DOS 和 Windows 9x/Me 等老客户端使用 CP850，对 Windows NT、200x、XP 等新客户端则使用 Unicode。要更改老客户端的默认编码，可在 `/etc/samba/smb.conf` 文件中设置 `dos charset`，例如日语用 CP932 表示。

    ## 本地化信息和翻译文档

    Debian 系统显示的错误信息、标准程序输出、菜单、手册页等许多文档和文本信息都有翻译。大部分翻译活动以 GNU gettext(1) 命令工具链作为后端工具。

- corpus: debian
  page: "ch11.zh-cn.html"
  from: "| 软件包 | 流行度 | 大小 | 关键词 | 说明 |\n| --- | --- | --- | --- | --- |\n| o"
  to: "SL 样式表的转换器 |"
  rewrite: |
    ## DSSSL 相关软件包

    ### openjade

    openjade（关键词 dsssl）是最新的 ISO/IEC 10179:1996 标准 DSSSL 处理器。其大小为 1019，流行度为 V:1, I:30。

    ### docbook-dsssl

    docbook-dsssl（关键词 xml/dsssl）是一套 DSSSL 样式表，用于把 DocBook XML 处理成各种输出格式。其大小为 2605，流行度为 V:0, I:16。

    ### docbook-utils

    docbook-utils（关键词 xml/dsssl）是 DocBook 文件的工具包，其中的 docbook2* 命令可借助 DSSSL 转换成 HTML、RTF、PS、man、PDF 等其它格式。其大小为 287，流行度为 V:0, I:12。

    ### sgml2x

    sgml2x（关键词 SGML/dsssl）是使用 DSSSL 样式表的 SGML 和 XML 转换器。其大小为 90，流行度为 V:0, I:0。

- corpus: xquad
  page: "a0.html"
  from: "野马队在分区轮以 23–"
  to: "两场季后赛中未投任何球。"
  rewrite: |
    ## 野马队的季后赛

    ### 分区轮

    分区轮中，野马队在最后 3 分钟得到 11 分，以 23–16 战胜匹兹堡钢人队。

    ### AFC 锦标赛

    随后的美式足球联合会（AFC）锦标赛上，野马队的对手是第 49 届超级碗卫冕冠军新英格兰爱国者队。比赛还剩 17 秒时，野马队拦截了对方的两分转换传球，最终以 20–18 获胜。

    ### 曼宁的表现

    曼宁本赛季虽然存在拦截方面的问题，但在两场季后赛中未投任何球。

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
  page: "a3.html"
  from: "特斯拉以其成就和表现力而"
  to: "对特斯拉的兴趣再度升温。"
  rewrite: |
    ## 特斯拉的生平与形象

    特斯拉因成就和表现力闻名，最终成为流行文化里“疯狂科学家”的典型代表。他靠专利赚到了相当多的钱，并把大部分用来资助自己的项目，这些项目的成功程度不一。退休前，他大部分时间住在纽约的一系列酒店。1943年1月7日，特斯拉去世。

    ## 身后影响

    特斯拉去世后，其作品一度相对默默无闻。为了纪念他，国际度量衡大会于 1960 年把磁通量密度的 SI 单位命名为特斯拉（tesla）。公众对他的兴趣从 20 世纪 90 年代起再度升温。

    ## 常见问题

    **特斯拉何时去世？** 他于 1943 年 1 月 7 日去世。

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
  page: "a8.html"
  from: "当Sky Digital"
  to: "只用于向英国广播的频道。"
  rewrite: |
    ## Sky Digital 的卫星

    Sky Digital 在 1998 年推出。模拟服务从 19.2°E 广播，而这项新服务使用 Astra 2A 卫星，其轨道位置为 28.5°E。之后，位于 28.5°E 的更多 Astra 卫星和 Eutelsat 的 Eurobird 1（现名 Eutelsat 33C）也投入应用，公司因此得以推出全新的全数字服务 Sky，它有潜力承载数百个电视和广播频道。

    ## 新旧轨道位置

    28.5°E 这一新位置几乎只供面向英国广播的频道使用，旧位置则与几个欧洲国家的广播公司共享。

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
  page: "a10.html"
  from: "17世纪20年代宗教战争"
  to: "初逃离法国[需要引证]。"
  rewrite: |
    ## 胡格诺派的失败

    宗教战争在 17 世纪 20 年代再次爆发。胡格诺派最终战败，被剥夺了政治和军事特权。

    ## 《枫丹白露法令》

    尽管《南特敕令》中的宗教规定没有改变，路易十四继位后对胡格诺派的迫害却逐渐加紧，并最终在 1685 年发布《枫丹白露法令》。这项法令强迫胡格诺派改变信仰，同时废止了新教在法国的一切法律地位。

    ## 后果

    到 18 世纪初，约有 50 万名胡格诺派信徒逃离法国，而近四分之三的信徒最终屈从或被杀害。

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
  page: "a12.html"
  from: "古气候学家 通过测量海洋"
  to: "样品中水分子的这一比例。"
  rewrite: |
    ## 用氧同位素研究古气候

    为了确定数百万年前的气候，古气候学家会测量海洋生物壳和骨骼里氧-18 与氧-16 的比例（见氧同位素比率循环）。他们也直接测量数十万年前冰芯样品里水分子的该比例。

    ## 原理

    氧-18 比氧-16 重 12%。含较轻同位素氧-16 的海水分子，蒸发速度比含氧-18 的水分子略快，温度较低时差异更大。全球气温较低时，水蒸气、降雨和降雪往往含有更多氧-16，留下的海水则含有更多氧-18，海洋生物的骨骼和贝壳因而纳入更多氧-18。气候温暖时，情况相反。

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
  page: "a14.html"
  from: "在 无人驾驶的 LM进行"
  to: "航服还包括 水冷内衣 。"
  rewrite: |
    ## 任务安排

    无人驾驶的 LM 完成 AS-206 号试飞后，机组人员将驾驶首架 Block II CSM 和 LM 执行双重任务，该任务称为 AS-207/208 或 AS-278。各航天器分别由不同的土星1B号运载火箭发射。

    ## 机组职位

    Block II 机组设有三个职位：指挥员（CDR）、指令模块飞行员（CMP）、月球模块飞行员（LMP）。

    ## 太空服

    宇航员开始穿着专为月球出舱活动（EVA）设计的新阿波罗太空服。为提高可视范围，透明的“鱼缸”型头盔取代了传统镜片头盔。用于月球表面的 EVA 宇航服还配有水冷内衣。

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
  page: "a16.html"
  from: "2010年，亚马逊雨林经"
  to: "10年则排放了80亿吨。"
  rewrite: |
    ## 亚马逊雨林的干旱

    亚马逊雨林在 2010 年再次遭遇严重干旱，某些方面比 2005 年更加极端。相关研究结果发表于《科学》杂志。

    - **2005 年**：受影响的雨林为 734,000 平方英里（190 万平方公里），干旱主要集中于西南部。
    - **2010 年**：受影响的雨林约为 1,160,000 平方英里（300 万平方公里），干旱有三个中心，那里的植物全部死亡。

    ## 二氧化碳

    亚马逊通常每年吸收二氧化碳 15 亿吨，但 2005 年排放了 50 亿吨，2010 年排放了 80 亿吨。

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
  page: "a18.html"
  from: "那里有158,349户，"
  to: "庭规模是 3.62 人。"
  rewrite: |
    ## 住户构成

    当地共有 158,349 户，平均每户 3.07 人。

    | 类型 | 数量 | 比例 |
    | --- | --- | --- |
    | 有不到 18 岁的孩子在家生活 | 68,511 | 43.3% |
    | 异性婚姻夫妇同住 | 69,284 | 43.8% |
    | 女户主，没有丈夫 | 30,547 | 19.3% |
    | 男户主，没有妻子 | 11,698 | 7.4% |
    | 未婚异性伙伴关系 | 12,843 | 8.1% |
    | 同性结婚夫妇或伙伴关系 | 1,388 | 0.9% |
    | 由个人组成 | 35,064 | 22.1% |
    | 有 65 岁或以上的人单独生活 | 12,344 | 7.8% |

    ## 家庭

    家庭共 111,529 个，占总户数的 70.4%，平均家庭规模为 3.62 人。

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
  page: "a20.html"
  from: "黑死病席卷了伊斯兰世界的"
  to: "二的人口 因为瘟疫消失。"
  rewrite: |
    ## 伊斯兰世界的瘟疫

    伊斯兰世界大部分地区都遭到黑死病席卷。从 1500 年到 1850 年，几乎每年都至少有一个地方爆发瘟疫。直到 19 世纪第二季度，瘟疫仍是奥斯曼社会的重大事件。

    ## 各地情况

    - **北非**：城市屡遭瘟疫袭击。阿尔及尔在 1620-21 年间失去 3 万到 5 万居民，1654-57 年、1665 年、1691 年和 1740-42 年间也是如此。
    - **君士坦丁堡**：1701 年至 1750 年爆发了 37 起大小不等的流行病，1751 年至 1800 年又有 31 起。
    - **巴格达**：严重的瘟疫肆虐，有时使三分之二的人口消失。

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
  page: "a22.html"
  from: "该城市有 两所 大学 -"
  to: "潜能组织”的公司奖。 。"
  rewrite: |
    ## 纽卡斯尔的大学

    纽卡斯尔大学和诺桑比亚大学是该市的两所大学。

    ### 纽卡斯尔大学

    纽卡斯尔大学如今是英国的知名名校之一，2000 年获评星期日泰晤士报年度大学。其前身医学和外科学院成立于 1834 年。1963 年 8 月 1 日，学校脱离达勒姆大学独立，成为泰恩河畔纽卡斯尔大学。

    ### 诺桑比亚大学

    诺桑比亚大学的前身纽卡斯尔理工学院于 1969 年成立。1992 年，在理工学院转为新大学的热潮中，它成为纽卡斯尔诺桑比亚大学。2005 年，泰晤士报名校指引将其评为“最佳新星大学”。该校还获得了 IT 产业杂志评出的“英国IT潜能组织”公司奖。

- corpus: xquad
  page: "a23.html"
  from: "乐器画廊于 2010年 "
  to: "物馆借出 35件 乐器。"
  rewrite: |
    ## 乐器画廊关闭

    2010 年 2 月 25 日，乐器画廊关闭，这一决定引起极大争议。5100 多人在议会网站签名在线请愿，克里斯·史密斯因此就藏品的未来向议会提出询问。

    ## 藏品的去向

    布莱恩·戴维斯答复说，博物馆打算保存、关注并向公众展示这些藏品。藏品将重新分配至英国画廊、中世纪和文艺复兴时期画廊，以及计划中的家具与欧洲 1600-1800 新画廊。为确保公众仍能看到这些乐器，霍尼曼博物馆等机构可以借出材料。霍尼曼博物馆将从博物馆借出 35 件乐器，并继续与 V&A 举办乐器联合展览。
