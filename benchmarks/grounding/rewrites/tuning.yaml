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

- corpus: xquad
  page: "a12.html"
  from: "1773 年或更早的时候"
  to: "测 碳循环 的可能方法。"
  rewrite: |
    ## 氧气的发现与命名

    卡尔·威尔海姆·舍勒于 1773 年或更早在乌普萨拉独立发现了氧气。1774 年，约瑟夫·普利斯特里在威尔特郡也独立发现了氧气。由于普利斯特里的发现首先发表，他常被优先认定。

    1777年，安托万·拉瓦锡为氧气命名。他的氧气实验帮助推翻了当时流行的燃烧和腐蚀燃素理论。氧气的名字来自两部分：

    - 希腊词根ὀξύς oxys（“酸”），字面意思为“尖锐”，指酸味。
    - -γενής -genes（“生产者”），字面意思为“生产者”。

    这样命名是因为当时人们误以为所有酸的组成中都含有氧。

    ## 氧气的常见用途

    氧气常用于生产钢铁、塑料和纺织品，用于钢等金属的硬焊、熔焊和切割，也用于火箭推进剂、氧气疗法，以及飞机、潜艇、航天和潜水中的生命支持系统。

    ## 液氧与焊接

    苏格兰化学家詹姆斯·杜瓦在 1891年成功制造出足够用于研究的液氧。1895年，德国工程师Carl von Linde和英国工程师William Hampson各自独立开发出第一个商业化制造液氧的方法。两人的做法都是降低空气温度直至氧气液化，再依次蒸馏各气体成分。

    氧乙炔焊接于1901年首次实现，方法是燃烧乙炔和压缩氧气的混合物。这种焊接和切割金属的方法后来十分普遍。

    ## 氧同位素与古气候

    为确定数百万年前的气候，古气候学家会测量海洋生物的壳和骨骼中氧-18和氧-16的比例（参见氧同位素比率循环）。氧-18比氧-16重 12%。含较轻同位素氧-16的海水分子，蒸发速度略快于含氧-18的水分子，温度较低时这种差异会加剧。

    全球气温较低时，降雪、降雨和水蒸气往往含有更多氧-16，留下的海水则往往含有更多氧-18。海洋生物因此把更多氧-18纳入骨骼和贝壳；气候温暖时则相反。古气候学家也直接测量了数十万年前冰芯样品中水分子的这一比例。

    ## 氧气的吸收带与遥感

    氧气有两个分光光度吸收带，峰值波长为 687和760nm。一些遥感科学家提出，可用卫星测量植被在该波段发出的辐射量，以表征植被的健康状况。其依据是，在这些波段有可能区分植被的反射率和较弱的荧光。受低信噪比和植被物理结构的影响，这种测量在技术上较难实现，但已有人提议用它在全球范围内通过卫星监测碳循环。

    ## 常见问题

    **谁为氧气命名？**
    安托万·拉瓦锡于1777年为氧气命名。

    **氧-18比氧-16重多少？**
    重 12%。

- corpus: xquad
  page: "a40.html"
  from: "素数是指在大于1的自然数"
  to: "都是3的有效约数分解）。"
  rewrite: |
    ## 素数与合数的定义

    在大于1的自然数中，只能被1和该数自身整除的数是素数。大于1而不是素数的自然数称为合数。

    ## 例子

    - 5的正约数只有1与5，所以5是素数。
    - 6的正约数除了1与6，还有2与3，所以6是合数。

    ## 算术基本定理

    根据算术基本定理，任何大于1的整数都可以表示成一串唯一素数的乘积。该定理确立了素数在数论中的核心地位。

    因式分解中可以有任意多个1，例如3、1×3、1×1×3等都是3的有效约数分解。因此，为确保定理的唯一性，1被排除在素数之外。

- corpus: xquad
  page: "a17.html"
  from: "尽管它们的身体柔软，呈凝"
  to: "都是多种球栉水母的后代。"
  rewrite: |
    ## 栉水母的化石

    栉水母的身体柔软，呈凝胶状。尽管如此，在lagerstätten中仍发现了被认为是栉水母的化石，年代早至距今5.15亿年的寒武纪早期。这些化石显然没有触须，但梳状列比现代形态更多。

    ## 栉水母的进化位置

    栉水母在进化谱系中处于什么位置，一直有争议。基于分子系统学，目前的主流观点是：刺细胞动物与双壳动物的亲缘关系，比其中任何一种与栉水母的关系都更近。

    根据最近的一项分子系统遗传学分析，所有现代栉水母的共同祖先都类似于球栉水母，所有现代种群都是最近才出现的，时间可能在6600万年前的白垩纪-第三纪灭绝事件之后。

    ## 球栉水母不是单系的

    20世纪80年代以来积累的证据表明，“球栉水母”不是“单系的”，即不包括一个单独的共同祖先的所有后代。原因是其他所有传统栉水母群体都是多种球栉水母的后代。

- corpus: debian
  page: "ch04.zh-cn.html"
  from: "密码选择的限制是通过 P"
  to: "OpenLDAP 软件。"
  rewrite: |
    ### 密码选择的限制

    PAM 模块 pam_unix(8) 和 pam_cracklib(8) 实现了对密码选择的限制，这两个模块可通过各自的参数配置。

    提示：PAM 模块的文件名使用 “.so” 后缀。

    ### 4.5.2. 现代的集中式系统管理

    使用集中式的轻量目录访问协议（LDAP）服务器，可以部署现代的集中式系统管理，通过网络管理许多类 Unix 和非类 Unix 系统。OpenLDAP 软件是 LDAP 的开源实现。

    ## 常见问题

    **LDAP 的开源实现是什么？**
    是 OpenLDAP 软件。

- corpus: web
  page: "https://v2.tauri.app/start/"
  from: "Read the Tau"
  to: "0KB in size."
  rewrite: |
    ## Tauri security documents

    You can read the Tauri security policy and the [Tauri 2.0 audit report](https://github.com/tauri-apps/tauri/blob/dev/audits/Radically_Open_Security-v2-report.pdf).

    ## Smaller app size

    A minimal Tauri app can be less than 600KB in size. This is because Tauri apps use the web view that is already available on every user's system. A Tauri app contains only the code and assets specific to that app, and does not need to bundle a browser engine.

    ## FAQ

    **How small can a Tauri app be?**
    A minimal Tauri app can be less than 600KB.

- corpus: web
  page: "https://www.allbirds.com/products/mens-wool-runners"
  from: "1. Respond t"
  to: "tore events."
  rewrite: |
    ## Purposes

    1. To respond to questions, comments, and other requests.
    2. To provide access to certain features of the Services.
    3. To personalize product recommendations.
    4. To communicate with you about logistical matters, which include product deliveries and shipping.
    5. To conduct internal research and development.
    6. To review customer support requests and respond to them.
    7. To allow you to register for online profiles, or for in-person or in-store events.

- corpus: xquad
  page: "a11.html"
  from: "尽管往复式蒸汽发动机不再"
  to: "磅）蒸汽。[未提供引用]"
  rewrite: |
    ## 往复式蒸汽发动机的现状

    往复式蒸汽发动机已不再广泛用于商业，但各类公司仍在探索或利用它替代内燃机的潜力。

    ## Energiprojekt 蒸汽机

    瑞典的 Energiprojekt AB 公司借助现代材料，在利用蒸汽动力方面取得了进展。Energiprojekt 蒸汽机是带过热蒸汽的单级 5 缸发动机，没有复合结构。它每千瓦时消耗约4千克（8.8 磅）蒸汽，在高压发动机上的效率约为 27-30%。

    ## 常见问题

    **Energiprojekt 蒸汽机的效率是多少？**
    在高压发动机上约为 27-30%。

- corpus: web
  page: "https://www.splunk.com/en_us/blog/learn/data-analysis-tools.html"
  from: "# 12 Must-Ha"
  to: "efficiently."
  rewrite: |
    # 12 Must-Have Data Analysis Tools for 2026 | Python, SQL & AI

    ## What data analysis tools do

    Organizations use data analysis tools to process and interpret large volumes of data. The tools turn raw inputs into actionable insights, which drive informed decision-making at every level.

    ## Kinds of data analysis tools

    Data analysis tools span a wide spectrum, from no-code spreadsheets and self-service BI dashboards to advanced programming languages and specialized platforms. Each kind balances ease of use, scalability, and analytical depth.

    ## The future of data analysis tools

    Data analysis tools are moving toward increased automation and AI integration. This makes advanced analytics more accessible, and enables organizations to surface trends, anomalies, and predictive insights more efficiently.

- corpus: debian
  page: "ch02.zh-cn.html"
  from: "### 2.4.2. 验"
  to: "成的损坏是很不错的。 |"
  rewrite: |
    ### 2.4.2. 验证安装的软件包文件

    安装 debsums 软件包后，可以用 debsums(1) 命令验证已安装的文件，验证依据是 "/var/lib/dpkg/info/*.md5sums" 文件中的 MD5sum 值。MD5sum 的工作原理见第 10.3.5 节“MD5 校验和”。

    #### debsums 的局限

    debsums(1) 很适合校验管理者造成的本地修改，或媒体错误造成的损坏。但侵入者可能篡改 MD5sum 数据库，所以它作为安全工具的作用有限。

- corpus: web
  page: "https://www.newegg.com/evga-12g-p4-3992-kr-geforce-gtx-titan-z-superclocked-12gb-graphics-card-with-fan/p/N82E16814487048"
  from: "NVIDIA GameS"
  to: "5760 Cores |"
  rewrite: |
    ## NVIDIA GameStream

    NVIDIA GameStream technology lets you stream extreme GeForce GTX PC gaming experiences to portable devices, such as NVIDIA SHIELD, with super-smooth, low-latency performance.

    ## Model and interface of the EVGA 12G-P4-3992-KR

    The brand is EVGA and the model is 12G-P4-3992-KR. The card uses a PCI Express 3.0 interface.

    ## Chipset of the EVGA 12G-P4-3992-KR

    The chipset manufacturer is NVIDIA. The GPU is the GeForce GTX TITAN Z Superclocked, from the NVIDIA GeForce GTX TITAN series. It has 5760 CUDA cores. The core clock is 732 MHz, and the boost clock is 915 MHz.

    ## FAQ

    ### What is the boost clock of the EVGA 12G-P4-3992-KR?

    The boost clock is 915 MHz.

- corpus: debian
  page: "ch02.zh-cn.html"
  from: "### 2.7.3. 调"
  to: "atic，并被适当处理。"
  rewrite: |
    ### 2.7.3. 调整候选版本

    #### 关于 apt-pinning 的警告

    新手使用 apt-pinning 命令会造成较大的问题。除非确实需要，否则必须避免使用该命令。

    #### APT 如何选择候选版本

    在没有 "/etc/apt/preferences" 文件时，APT 系统根据版本字符串，把最新的可用版本选为候选版本。这既是通常的状态，也是 APT 系统最推荐的用法。

    官方支持的所有档案库集合都不要求 "/etc/apt/preferences" 文件。因此，一些不应作为自动更新源的软件包会被标记为 NotAutomatic，并得到适当处理。

- corpus: debian
  page: "ch06.zh-cn.html"
  from: "在老的类 Unix 系统"
  to: "PDF)可移植文件格式。"
  rewrite: |
    ## 现代 Debian 系统的打印

    Common UNIX Printing System（通用 UNIX 打印系统）是现代 Debian 系统中事实上的标准。现代自由软件以 Portable Document Format (PDF)，即可移植文件格式，作为标准打印输出格式。

    ## 老的类 Unix 系统的打印

    BSD Line printer daemon(lpd) 行打印机后台守护曾是老的类 Unix 系统的标准。传统自由软件以 PostScript (PS) 作为标准打印输出格式。若要打印到非 PostScript 打印机，需要把一些过滤器系统与 Ghostscript 配合使用，参见第 11.4.1 节“Ghostscript”。

    ## 常见问题

    **现代自由软件的标准打印输出格式是什么？**
    是 PDF。

- corpus: postgresql
  page: "datatype-boolean.html"
  from: "| 8.6. Boole"
  to: "ype boolean."
  rewrite: |
    # 8.6. Boolean Type

    This section is part of Chapter 8, Data Types.

    ## States of the boolean type

    PostgreSQL provides the standard SQL type `boolean` (see Table 8.19). A boolean can have several states: "true", "false", and a third state, "unknown". The SQL null value represents the "unknown" state.

    According to Table 8.19, Boolean Data Type, `boolean` has a storage size of 1 byte and describes a state of true or false.

    ## Boolean input

    In SQL queries, the key words TRUE, FALSE, and NULL represent Boolean constants.

    The input function for type boolean accepts these string representations:

    - For the "true" state: `true`, `yes`, `on`, `1`
    - For the "false" state: `false`, `no`, `off`, `0`

    It also accepts unique prefixes of these strings, such as `t` or `n`. Case does not matter, and leading or trailing whitespace is ignored.

    ## Boolean output

    The output function for type boolean always emits either `t` or `f`. Example 8.2, Using the boolean Type, shows this:

    ```
    CREATE TABLE test1 (a boolean, b text);
    INSERT INTO test1 VALUES (TRUE, 'sic est');
    INSERT INTO test1 VALUES (FALSE, 'non est');
    SELECT * FROM test1;
     a |    b
    ---+---------
     t | sic est
     f | non est

    SELECT * FROM test1 WHERE a;
     a |    b
    ---+---------
     t | sic est
    ```

    ## Writing Boolean constants

    The preferred (SQL-compliant) way to write Boolean constants in SQL queries is with the key words TRUE and FALSE. You can also use the string representations, for example `'yes'::boolean`, by following the generic string-literal constant syntax in Section 4.1.2.7.

    ## Casting

    The parser automatically understands that TRUE and FALSE are of type boolean. It does not do so for NULL, because NULL can have any type. In some contexts you might therefore have to cast NULL to boolean explicitly, as in `NULL::boolean`. Conversely, where the parser can deduce that a string literal must be of type boolean, the cast can be omitted.

    ## FAQ

    **How much storage does a boolean take?**
    It takes 1 byte.

- corpus: xquad
  page: "a32.html"
  from: "1562年，法国胡格诺派"
  to: "年该堡在圣约翰河上重建。"
  rewrite: |
    ## 法国人的探险与殖民

    法国胡格诺派探险家让·里博于1562年在地图上标出圣约翰河。由于是在五月发现的，他将这条河称为五月河。里博还在今天的杰克逊维尔附近竖起一根石柱，声称这片新发现的土地归法国所有。

    第一个欧洲殖民地卡洛琳堡建于1564年，由雷内·古兰·德·劳顿内建立，位于萨图里瓦主村庄附近的圣约翰河畔。

    ## 西班牙的进攻

    为保护西班牙的利益，西班牙腓力二世命令佩德罗·梅内德斯·德·阿维莱斯进攻卡洛琳堡的法国驻军。1565年9月20日，西班牙军队从附近的西班牙殖民地圣奥古斯丁出发袭击卡洛琳堡，守卫的法国士兵几乎全部被杀。西班牙人把卡洛琳堡改名为圣马特奥要塞。法国人被驱逐后，圣奥古斯丁巩固了其作为佛罗里达州最重要定居点的地位。

    ## 卡洛琳堡的重建

    卡洛琳堡于1964年在圣约翰河上重建，不过其位置仍有待商榷。

    ## 常见问题

    **卡洛琳堡是哪一年建立的？**
    1564年。

- corpus: xquad
  page: "a21.html"
  from: "詹姆斯·赫顿 通常被视为"
  to: "了阐述其思想的两卷版本。"
  rewrite: |
    ## 詹姆斯·赫顿

    人们通常把詹姆斯·赫顿视为第一位现代地质学家。

    ## 赫顿的地球理论

    赫顿于1785年向爱丁堡皇家学会提交了论文《地球理论》。他在论文中提出，地球的年龄必须比以前认为的更老，这样山脉才有足够的时间被侵蚀，沉积物才能在海底形成新的岩石，再被抬高成为干地。1795年，赫顿发表了阐述其思想的两卷版本（第1卷、第2卷）。

    ## 常见问题

    **谁被视为第一位现代地质学家？**
    詹姆斯·赫顿。

- corpus: web
  page: "https://www.austintexas.gov/department/go-repair-grant-program"
  from: "For example:"
  to: "airs needed."
  rewrite: |
    ## Income example

    To qualify for the GO REPAIR! Grant Program, a household of 4 people, for example, would need an annual income of $104,200 or less.

    ## How to apply to the GO REPAIR! Grant Program

    1. If you are eligible, fill out and submit the new online Home Repairs Request More Information form. The form is short and easy to use, and is available in English and Spanish.
    2. You will then be contacted about the next steps.
    3. The scheduling of construction varies with need, project size, and the repairs needed.

- corpus: xquad
  page: "a19.html"
  from: "ARPANET和SITA"
  to: "议套件使用这种网络类型。"
  rewrite: |
    ## 早期的网络

    1969年，ARPANET和SITA HLN开始运营。X.25于1973年引入，在此之前已开发出大约20种不同的网络技术。

    ## 两个基本区别

    两个基本区别在于如何在网络边缘的主机与网络核心之间划分功能和任务。

    - **数据电报系统：** 由主机负责保护数据包的有序传递。用户数据电报协议 (UDP) 就是一种数据电报协议。
    - **虚拟呼叫系统：** 由网络保证按顺序把数据发送给主机，因此主机接口比数据电报模型更简单、功能更少。X.25协议套件使用的就是这种网络类型。

- corpus: web
  page: "https://capitalelectric.arlo.co/w/seminars/2-fundamentals-of-electrical-work"
  from: "Based on the"
  to: "t you need.)"
  rewrite: |
    ## About Fundamentals of Electrical Work

    Fundamentals of Electrical Work is a 5-week training program based on the 2017 National Electrical Code (NEC). It gives you the skills and knowledge to excel in entry-level positions, and a strong foundation for when you start preparing for the journeyman's exam.

    ## Who should attend

    The program is designed specifically for people who are newer to the electrical trade. They include:

    - Electrical helpers, apprentices and other electrical workers who have 0-4 years of experience in electrical construction.
    - Electricians who plan to take the journeyman's exam someday.
    - Anyone interested in becoming an electrician.
    - Inside sales reps and switch gear vendors who want to speak the language of their customers.
    - Project managers and other non-electrician employees who want to understand electrical construction better.

    ## Benefits of the program

    ### Skills and safety

    Fundamentals of Electrical Work helps you develop the basic skills and knowledge that electrical contractors look for, positioning you as a hot job prospect. You will understand why you are supposed to do things the way you do, and learn to think independently rather than just follow orders. You will gain confidence about what you are doing and how to perform routine tasks. You will also avoid accidentally putting yourself and your co-workers in danger.

    ### Career

    - You will get better at your job, which makes you a more valuable employee.
    - You will position yourself for greater job responsibility, promotions and raises.
    - You will master the basic concepts needed to advance someday to Journeyman or Master Electrician.
    - You will build a solid foundation in the basic concepts to master before studying for the journeyman's exam.
    - You will discover whether a career in electrical construction is right for you before you invest too much time.

    ## 7 signs you need this training

    1. Your supervisor has given you an assignment that you are not comfortable performing because you do not understand it.
    2. You want to know why you are supposed to perform a particular task, and why it must be done a particular way.
    3. You have been handed a meter without knowing exactly what to do with it, or how to use it correctly and safely.
    4. You are uncomfortable being exposed to and working with electricity, because you are not 100% certain how to keep yourself and others on the job site safe.
    5. You are largely left to learn on your own by listening and watching, because your supervisor is too busy to spend much time teaching.
    6. You have lots of questions about your job and working with electricity, but no one to ask.
    7. You are confused and overwhelmed by code requirements. You know they exist, but you do not know the details or how to find what you need.

    ## FAQ

    **How long is the program?**
    It is a 5-week training program.

    **Which code is it based on?**
    The 2017 National Electrical Code (NEC).

- corpus: web
  page: "https://instantly.ai/"
  from: "#### 40,000+"
  to: "f them all.”"
  rewrite: |
    ## Instantly customers

    Instantly has 40,000+ customers who are getting more replies.

    ## What customers say

    Alex Siderius, CEO at Webaware, says that email outreach is one of the most effective ways to expand a business and gain new business, and that Instantly does this well. You can add unlimited email accounts, and Instantly does all the basics in the right way.

    Another customer has specialised in cold email marketing since 2018 and has used almost every popular cold-emailing tool on the market today. Instantly is "hands down my favourite of them all."

- corpus: debian
  page: "ch12.zh-cn.html"
  from: "### 12.1.4. "
  to: "用来重新开始下一次循环。"
  rewrite: |
    ### 12.1.4. shell 循环

    #### 循环形式

    POSIX shell 可以使用以下几种循环形式：

    - `for x in foo1 foo2 … ; do command ; done` 把 "foo1 foo2 …" 赋给变量 "x"，并执行 "command"。
    - `while condition ; do command ; done` 在 "condition" 为真时重复执行 "command"。
    - `until condition ; do command ; done` 在 "condition" 为假时重复执行 "command"。

    #### 控制循环

    使用 "break" 可以退出循环，使用 "continue" 可以重新开始下一次循环。

    ## 常见问题

    **如何退出 shell 循环？**
    可以使用 "break"。

- corpus: xquad
  page: "a31.html"
  from: "在 20世纪80年代末 "
  to: "元  (从4亿美元中)。"
  rewrite: |
    ## 哈佛大学的南非撤资运动

    20世纪80年代末，南非撤资运动中的学生活动人士在哈佛校园竖起一座象征性的“棚子城”，还阻止了南非副领事肯特-布朗公爵演讲。

    ## 哈佛的回应

    哈佛管理公司多次拒绝撤资，并表示“运营费用不应受到财务上不切实际的限制，也不应受到不老练人士或特殊利益集团的吹毛求疵。”不过在压力之下，哈佛大学最终从4亿美元的南非资产中减少了2.3亿美元。

    ## 常见问题

    **哈佛大学减少了多少南非资产？**
    减少了2.3亿美元。

- corpus: xquad
  page: "a18.html"
  from: "弗雷斯诺州由 州99号公"
  to: "谷国家公园前往里德利市。"
  rewrite: |
    ## 弗雷斯诺的公路

    - **州99号公路**为弗雷斯诺提供服务。它是主要的南北向高速公路，连接加州中央山谷的主要人口中心。
    - **州168号公路**又称塞拉高速公路，向东通往克洛维斯和亨廷顿湖。
    - **州41号公路**即约塞米蒂高速公路/艾森豪威尔高速公路，由南部的阿塔斯卡德罗进入弗雷斯诺，再向北通往约塞米蒂。
    - **州180号公路**即国王峡谷高速公路，从西边经门多塔而来，在东边从国王峡谷国家公园前往里德利市。

    ## 常见问题

    **哪条公路通往克洛维斯？**
    州168号公路向东通往克洛维斯。

- corpus: web
  page: "https://kubernetes.io/docs/concepts/services-networking/service/"
  from: "```yaml\napiVersion: v1\nkind: Service\nmetadata:\n  name: my-service\nspec:\n  selector:\n    app.kubernetes.io/name: MyApp\n  ports:\n    - name: http\n      protocol: TCP\n      port: 80\n      targetPort: 4"
  to: " API object."
  rewrite: |
    ## Example of a Service with external IPs

    ```yaml
    apiVersion: v1
    kind: Service
    metadata:
      name: my-service
    spec:
      selector:
        app.kubernetes.io/name: MyApp
      ports:
        - name: http
          protocol: TCP
          port: 80
          targetPort: 49152
      externalIPs:
        - 198.51.100.32
    ```

    Note that the cluster administrator is responsible for `externalIPs`. Kubernetes does not manage their allocation.

    ## The Service API object

    In the Kubernetes REST API, Service is a top-level resource. More details are available about the Service API object.

    ## FAQ

    **Does Kubernetes allocate externalIPs?**
    No. They are the responsibility of the cluster administrator.

- corpus: web
  page: "https://www.nytimes.com/wirecutter/reviews/best-laptop-under-500/"
  from: "## Best touc"
  to: " 9.5 hours |"
  rewrite: |
    ## Best touchscreen laptop under $500

    ### Acer Aspire 3 15.6" (A315-24PT-R288)

    The Acer Aspire 3 has a touchscreen and good specs. However, it is heavy, and its display, keyboard, trackpad, and battery life are merely passable. It costs $500 from Costco.

    ### Recommended configuration of the Acer Aspire 3

    - Processor: AMD Ryzen 5 7520U
    - Memory: 16 GB
    - Storage: 1 TB SSD
    - Screen: 15-inch 1920×1080 touch
    - Weight: 3.92 pounds
    - Tested battery life: 9.5 hours

    ## FAQ

    **How long does the Acer Aspire 3's battery last?**
    Its tested battery life is 9.5 hours.

- corpus: web
  page: "https://nordrepublic.com/product/nord-zero/"
  from: "![Minimalist sandals men design Zero](https://nordrepublic.com/wp-content/uploads/2017/11/sandalias-minimalistas-nord-republic-05-1-"
  to: "hing unique."
  rewrite: |
    # Minimalist Sandals Nörd Zero

    ## Price and model

    The Nörd Zero minimalist sandals cost 99,90€. The model is #EVO N24 Compact.

    ## Who the Nörd Zero is for

    Nörd Zero is the sandal for people who design their own destiny, who do not stay still and who stand out without wanting to. Those who wear Nörd Zero usually demand the maximum and always want something unique.

    ## Ratings

    The Nörd Zero is rated 4.76 out of 5, based on 29 customer ratings, and has 29 customer reviews. It also shows a score of 4.7 from 64 reviews.

    ## FAQ

    **How much do the Nörd Zero sandals cost?**
    They cost 99,90€.

- corpus: web
  page: "https://cityofmarion.in.gov/government/departments/building-department/home-repair-assistance-program"
  from: "5. If applic"
  to: "ding permit."
  rewrite: |
    ## Requirements of the Home Repair Assistance Program

    5. An applicant who is under 65 may qualify through a social security disability determination or through status as an honorably discharged veteran.
    6. The home must be the primary residence of the applicant.
    7. The applicant must complete the Home Repair Assistance Program Application.
    8. The applicant must complete a Residential Building Permit.
    9. The homeowner must disclose the contractor's name and the building plans, and must apply for a building permit.

    ## FAQ

    **Can someone under 65 qualify?**
    Yes, through social security disability determination or honorable discharged veteran status.

- corpus: debian
  page: "ch09.zh-cn.html"
  from: "```\n$ split "
  to: "清除文件内容的正确方法。"
  rewrite: |
    ### split 和 cat 示例

    ```
    $ split -b 2000m large_file
    $ cat x* >large_file
    ```

    小心：请确保不存在以 "x" 开头的文件，以防文件名冲突。

    ### 9.8.6. 清空文件内容

    清除日志文件等文件的内容时，不要先用 rm(1) 命令删除文件再创建新的空文件，因为在命令执行期间，该文件可能仍在使用中。清除文件内容的正确方法如下。

- corpus: web
  page: "https://eardopes.com/blogs/earbuds/best-budget-earbuds-below-50"
  from: "|  |  |\n| --- | --- |\n|  | Ratings |\n| Sound | 7"
  to: "=1598815541)"
  rewrite: |
    ## QCY T4 ratings

    - Sound is rated 7.5.
    - The microphone is rated 7.
    - Fit is rated 8.5.
    - The battery is rated 7.5.
    - Control is rated 9.
    - Stability is rated 8.

    You can read the entire review or buy the QCY T4.

    ## Number 3: QCY T6

    The price of the QCY T6 is 33,95.

- corpus: xquad
  page: "a43.html"
  from: "“伊斯兰国”，前称“伊拉"
  to: "属公司，包括北非和南亚。"
  rewrite: |
    ## “伊斯兰国”的名称与性质

    “伊斯兰国”是瓦哈比/萨拉菲圣战极端主义军事组织，其主要领导者和成员是来自伊拉克和叙利亚的逊尼宗阿拉伯人。该组织前称“伊拉克和黎凡特伊斯兰国”，更早时称“伊拉克伊斯兰国”，许多批评者称其为“达伊沙”。

    ## 宣称的地位

    “伊斯兰国”在2014年自封为哈里发，宣称对整个穆斯林世界拥有宗教、政治和军事统治地位。它虽自封为国，却未得到国际社会承认。

    ## 控制范围

    截至2015年3月，“伊斯兰国”在伊拉克和叙利亚控制的领土上有一千万人口居住，它还在名义上控制利比亚、尼日利亚和阿富汗的小块地区。该组织也在北非和南亚等世界其他地区经营或拥有附属公司。

- corpus: xquad
  page: "a0.html"
  from: "当比赛还剩 4 分 51"
  to: "每次击球获得第一档进攻。"
  rewrite: |
    ## 卡罗莱纳丢球

    比赛还剩 4 分 51 秒时，卡罗莱纳在己方 24 码线拿到球，本有机会获得制胜球，却很快面临第三档和第九档进攻。随后，米勒从牛顿手中拍掉了球。几名球员扑了过去，球长时间向后弹回，最终被沃德夺回。沃德将球扔回距离黑豹队 4 码线五码的位置。

    几名球员冲进人堆试图重新接球，牛顿却没有这样做。他后来因缺乏攻击性而受到严厉批评。

    ## 丹佛拉开比分

    丹佛的进攻三次被挡在禁区之外，但角卫约什·诺曼拉人犯规，使野马队得到新一轮进攻机会。安德森随后在 2 码线触地得分，曼宁传球给本尼·福勒完成两分转换。丹佛由此在比赛还剩 3 分 08 秒时以 24-10 领先，最终拉开比分。

    此后卡罗莱纳还有两次以上击球，但每次都没能获得第一档进攻。

- corpus: web
  page: "https://nordrepublic.com/product/nord-zero/"
  from: "*Our website"
  to: "g color | Black |"
  rewrite: |
    ## Nörd Zero specifications

    The Nörd Zero comes in sizes 40, 41, 42, 43, 44 and 45; check the size table for each. The sole is Vibram® 5mm. The laces and the webbing are both black.

    ## Photos and safe use

    The product photos on the Nord Republic website are for advertising purposes, and specialists have assessed potential risks. Whether in the city, mountains, or sea, Nörd sandals are used entirely at the user's own risk. Users should consider the sandals' specific design and purpose, and use them wisely.

    ## FAQ

    **What sole does the Nörd Zero have?**
    A 5mm Vibram® sole.

- corpus: web
  page: "https://mahalo.care/shop/vitality-elixir/"
  from: "### Carrot S"
  to: "ressed skin."
  rewrite: |
    ## Price

    Vitality Elixir costs $130.

    ## Carrot Seed

    Carrot Seed is an antioxidant-rich superstar. It helps repair damaged skin tissue, address skin discoloration, improve complexion, and tone and add elasticity to the skin.

    ## Astaxanthin

    Astaxanthin (pronounced asta-ZAN-thin) is a powerhouse antioxidant booster. A recent clinical study found that this carotenoid is the strongest antioxidant against singlet oxygen. Its unparalleled ability to fight free radical scavengers is attributed to its strength. Astaxanthin is:

    - 6,000 times stronger than vitamin C
    - 800 times stronger than CoQ10
    - 550 times stronger than green tea catechins
    - 75 times stronger than alpha lipoic acid

    The ingredient provides a new dimension in skin treatment technology. It works effectively to revitalize skin that is dull, tired, prematurely aging or environmentally stressed.

    ## FAQ

    **How does astaxanthin compare with vitamin C?**
    It is 6,000 times stronger.

- corpus: web
  page: "https://store.steampowered.com/app/236390/War_Thunder/"
  from: "War Thunder "
  to: "eview Score."
  rewrite: |
    ## About War Thunder

    War Thunder is the most comprehensive free-to-play, cross-platform MMO military game. It is dedicated to aviation, armoured vehicles, and naval craft, ranging from the early 20th century to the most advanced modern combat units. Players can join now to take part in major battles on land, in the air, and at sea.

    ## Recent reviews of War Thunder

    Recent reviews are Mostly Positive. Of the 11,968 user reviews in the last 30 days, 75% are positive.

    War Thunder has experienced one or more periods of off-topic review activity. Based on your preferences, reviews from those periods are not counted in its Review Score.

- corpus: web
  page: "https://bg.iherb.com/pr/almondina-toastees-toasted-almond-thins-cranberry-almond-5-25-oz-149-g-discontinued-item/61856"
  from: "Products ava"
  to: " for 30 Days"
  rewrite: |
    ## Sourcing

    iHerb sources its products directly from brands or authorized distributors in the United States, and stores and ships them directly from its climate-controlled, GMP-certified warehouses. 3rd-party resellers are not allowed on the iHerb web site or mobile apps.

    ## Almondina Toastees product details

    | Detail | Value |
    | --- | --- |
    | First available | 09/2021 |
    | Product code | ALD-00601 |
    | UPC | 722325006016 |
    | Package quantity | 148 g |
    | Dimensions | 9.7 x 12.4 x 6.6 cm, 0.16 kg |
    | Shipping weight | 0.16 kg |

    You can try Almondina Toastees risk-free for 30 days.

    ## What the shipping weight includes

    The shipping weight covers the product, the protective packaging material and the actual shipping box. It may also be adjusted for a package's dimensional weight (e.g. length, width and height). Certain types of products often require protective packaging material, such as glass containers, liquids, and fragile, refrigerated or ice packed products. They therefore have a higher shipping weight than the unprotected product.

- corpus: web
  page: "https://www.newegg.com/evga-12g-p4-3992-kr-geforce-gtx-titan-z-superclocked-12gb-graphics-card-with-fan/p/N82E16814487048"
  from: "The EVGA 12G"
  to: "enthusiasts."
  rewrite: |
    ## Performance of the EVGA 12G-P4-3992-KR

    The EVGA 12G-P4-3992-KR (GeForce GTX TITAN Z) is a gaming monster designed to outperform. It is built around two GK110 chips. It has 5760 processing cores in total and 12GB of 7Gbps GDDR5 memory. This performance drives next-generation 5K and multi-monitor gaming.

    For science computing and NVDIA CUDA enthusiasts, the TITAN Z also has a high-speed double floating point precision capability.

    ## Build quality

    The TITAN Z is a serious card that is designed to last. Its highest-grade components and stunningly crafted aluminum case deliver the best experience: incredible speed and cool, quiet performance.

    ## FAQ

    **How much memory does the TITAN Z have?**
    It has 12GB of GDDR5 memory, running at 7Gbps.

- corpus: web
  page: "https://store.steampowered.com/app/570/Dota_2/"
  from: "“Once you st"
  to: " of its own."
  rewrite: |
    ## About Dota 2

    Dota 2 is the most-played game on Steam. Millions of players worldwide enter battle every day as one of over a hundred Dota heroes. Whether it is their 10th hour of play or their 1,000th, there is always something new to discover. Regular updates ensure that gameplay, features, and heroes constantly evolve, and Dota 2 has truly taken on a life of its own.

    ## Reviews of Dota 2

    - IGN gave Dota 2 a score of 9.4/10: "Once you start to learn its secrets, there's a wild and exciting variety of play here that's unmatched, even by its peers."
    - PC Gamer gave it 90/100: "Dota 2 is possibly the only competitive free-to-play game that is totally uncompromised by its business model."

    ## FAQ

    **What score did IGN give Dota 2?**
    9.4/10.

- corpus: web
  page: "https://www.allbirds.com/products/mens-wool-runners"
  from: "You further "
  to: " about them."
  rewrite: |
    ## Agreeing to the Terms

    You certify that you are at least 18 years of age. You also certify that you have all the rights, power and authority necessary to enter into the Terms and perform the obligations under them. Read the Terms carefully. By using the Platform, including all content, material, products or services made available on or through it, you signify that you fully accept and agree to the Terms.

    # Table of Contents

    1. Privacy
    2. Registration
    3. Purchases
    4. General Restrictions on Use
    5. Content
    6. SMS Messaging
    7. Errors, Inaccuracies, and Omissions
    8. Disclaimers and Warranties
    9. Limitation of Liability
    10. Indemnity
    11. Links To Other Sites
    12. Digital Millennium Copyright Act – Copyright Infringement
    13. Dispute Resolution and Binding Arbitration
    14. Governing Law and Venue
    15. Miscellaneous

    ## Privacy

    The Allbirds Privacy Policy explains how Allbirds collects, uses, shares and otherwise processes information about you.

    ## Registration

    You may be asked to register and create an account to access certain features of the Platform. During registration, you may be prompted to confirm your agreement to the Terms, and then asked to select or submit a user name and password. Allbirds may also require certain information about you, including personally identifiable information such as your legal name, phone number, address and email.

    Your account information must be accurate, complete and up-to-date, and you agree to update it to keep it so. Otherwise, Allbirds might have to suspend or terminate your account.

    ## Account security

    You are responsible for keeping your password and account login secret, safe, and secure at all times, and for all activities under your account, even those you do not know about. If a third party accesses and uses your password and account login in any way, Allbirds is not responsible or liable for any misuse of your account.

- corpus: web
  page: "https://www.apple.com/airpods-pro/"
  from: "### Ships in"
  to: " about ACMI."
  rewrite: |
    ## Packaging and Apple's values

    AirPods Pro 3 ship in compact packaging, for 25% more units per trip.

    Apple's values lead the way:

    - **Environment:** Apple has a plan as innovative as its products. It is committed to bringing net emissions to zero across its entire carbon footprint by 2030.
    - **Privacy:** Apple regards privacy as a fundamental human right, and designs every product and service to help keep your data safe and secure.
    - **Accessibility:** Apple's products and services are designed for everyone. Built-in features help you do what you love, your way.

    ## AirPods range

    You can explore and compare AirPods 4, AirPods Pro 3 and AirPods Max, and shop AirPods and AirPods Accessories. More from AirPods includes AirPods Support, AppleCare, Hearing Health, Apple Music and Apple Fitness+.

    ## Apple Card Monthly Installments (ACMI)

    ACMI is a 0% APR payment option, subject to credit approval and credit limit. It is only available if you select it at checkout in the U.S., for eligible products purchased at Apple Store locations, on apple.com, in the Apple Store app, or by calling 1‑800‑MY‑APPLE. You must elect to use ACMI at checkout. More information about eligible products is available.

    The last month's payment for each product is its purchase price, less all other payments at the monthly payment amount.

    ### When the variable APR applies

    The variable APR on new Apple Card accounts ranges from 17.49% to 27.74% as of January 1, 2026. Existing customers should see their Customer Agreement for their variable APR. Your Apple Card's variable APR, and not the ACMI 0% APR, applies to:

    - An ACMI‑eligible product bought with a one-time payment on Apple Card at checkout.
    - Taxes and shipping on items purchased using ACMI.

    ### Buying an iPhone with ACMI

    To buy an iPhone with ACMI, you must select AT&T, Boost Mobile, T‑Mobile, or Verizon as your carrier. Prepaid carrier plans are not supported. The iPhone is always unlocked, so you can switch carriers at any time, subject to your carrier's terms.

    ### Where ACMI is not available

    ACMI cannot be used on refurbished devices. It is also unavailable at these special storefronts, or when using these discounts in-store at Apple:

    - Apple Employee Purchase Plan
    - Participating corporate Employee Purchase Programs
    - Apple at Work for small businesses
    - Government and Veterans and Military Purchase Programs

    ACMI may change at any time for any reason, including installment term lengths and eligible products. For more information, see the [Apple Card Customer Agreement](https://www.goldmansachs.com/terms-and-conditions/Apple-Card-Customer-Agreement.pdf).

    ## FAQ

    **What is the APR of ACMI?**
    ACMI has a 0% APR.

- corpus: web
  page: "https://mailchimp.com/features/email/"
  from: "1. #1 email "
  to: "ing Platform"
  rewrite: |
    ## Notes on Mailchimp's claims

    1. The claim that Mailchimp is the #1 email marketing and automations platform is based on competitor brands' publicly available data on worldwide customer numbers in 2023.
    2. Users got up to 4x more orders through their connected stores than when they used bulk emails. CJB is available only on paid plans, and features and functionality vary by plan.
    3. Popup forms are in beta. Their availability to new and existing Mailchimp users is very limited, and they work on web browsers only. The features may become more broadly available soon, but this is not an obligation, and you should not rely on it when making a purchasing decision. The availability of features and functionality varies by plan type; view plans and pricing for details.

    ## Related links

    - Drive revenue using powerful features from the #1 email marketing...
    - We've got your back—and the FREE* email marketing tools to prove it.
    - Email Marketing Platform

- corpus: web
  page: "https://netsmartz.com/generative-ai-consulting-services/"
  from: "Dive into th"
  to: "ce Assurance"
  rewrite: |
    ## Netsmartz Generative AI consulting

    Netsmartz offers specialized consulting services in Generative AI. They cover text, vision, audio, and multimodal models, from GANs, VAEs, and autoencoders to RLHF. Netsmartz provides strategic insights that power your Generative AI endeavors.

    Its bespoke ChatGPT-style apps and seamlessly integrated solutions boost productivity, revolutionize workflow efficiency, and help you get the full potential of Generative AI services.

    ## Services in the suite

    The Netsmartz suite of Generative AI consulting services consists of Strategic Use Case Discovery, Technology Assessment and Selection, Seamless Implementation Expertise, Performance Monitoring and Optimization, and Data Integrity and Compliance Assurance.

- corpus: web
  page: "https://www.lsc.gov/about-lsc/what-legal-aid/i-need-legal-help"
  from: "## Breadcrumb\n\n1. Home\n2. About LSC\n3. What Is Legal Aid?\n4. I Need Legal Help\n\n# "
  to: ".\n\nLSC is an independent nonprofit established by Congress in 1974 to provide financial support for civil legal aid to low-income Americans. The Corporation currently provides funding to 130 independent nonprofit legal aid organizations in every state, the District of Columbia, and U.S. Territories."
  rewrite: |
    # I Need Legal Help

    ## What LSC is

    Congress established LSC in 1974 as an independent nonprofit. Its purpose is to provide financial support for civil legal aid to low-income Americans.

    ## Who LSC funds

    LSC currently funds 130 independent nonprofit legal aid organizations, located in every state, the District of Columbia, and U.S. Territories.

    ## FAQ

    **When was LSC established?**
    In 1974, by Congress.

    **How many organizations does LSC fund?**
    130.

- corpus: web
  page: "https://avaenergy.org/insight/how-to-navigate-home-solar-installation-a-5-step-expert-guide/"
  from: "### Find the"
  to: "g incentives."
  rewrite: |
    ### Find the total cost per watt installed

    Dan advises that the cost per watt installed, not including incentives, "is the most important comparison metric." Proposals may use different units, such as kW, annual kWh production estimates, or number of panels. Calculating the cost per watt installed helps you compare them apples to apples.

    ### Example calculation

    Suppose a 6 kW (6,000 watts) system costs $18,000, including all labor and materials. Its cost per watt installed is $18,000 ÷ 6,000 watts, or $3.00.

    ### Average cost in California

    As of March 2025, installing a 5 kW solar panel system in California costs an average of $11,505 before incentives, according to Energy Sage. That is $2.30 per watt installed, excluding incentives.

    ## FAQ

    **What is the average cost per watt in California?**
    $2.30 per watt installed, before incentives.

- corpus: web
  page: "https://technologyadvice.com/blog/accounting/best-self-employed-accounting-software/"
  from: "- Is one of "
  to: "-time offer."
  rewrite: |
    ### Drawbacks of QuickBooks Online

    QuickBooks Online is one of the more expensive options for self-employed users, and can feel bloated if you only need simple bookkeeping. Its inventory tools are limited compared with other platforms such as Zoho Books.

    ### Monthly pricing of QuickBooks Online

    | Plan | Monthly price | Users |
    | --- | --- | --- |
    | Simple Start | $38 | One user |
    | Essentials | $75 | Up to three seats |
    | Plus | $115 | Up to five users |
    | Advanced | $275 | Up to 25 seats |

    ### Offer and trial

    If you sign up by June 30, 2025, a limited-time offer gives you 90% off QuickBooks Online for three months. Alternatively, you can start with a 30-day free trial, but this forfeits the offer.

    ## FAQ

    **How much is the Plus plan?**
    Plus costs $115 per month for up to five users.

- corpus: web
  page: "https://online.jwu.edu/blog/what-is-event-management/"
  from: "### Planning"
  to: "with a loss."
  rewrite: |
    ### Planning and Budgeting

    In the first part of the event management process, event managers must plan the event and determine a budget.

    ### Why the budget matters

    Preparing the budget is one of the most critical steps of the process, according to research published in the [International Journal of Multidisciplinary Research and Development](https://www.allsubjectjournal.com/assets/archives/2017/vol4issue3/4-1-109-882.pdf). Event managers need to know the financial parameters they are working with. They must also be able to tell their client whether the event will generate a profit, break even, or operate at a loss.

- corpus: web
  page: "https://dtphx.org/post/23-new-businesses-now-open-in-downtown-phoenix"
  from: "In the past "
  to: "ll visitors."
  rewrite: |
    ## New businesses in Downtown Phoenix

    23 businesses have opened in Downtown Phoenix in the past few months. They offer everything from cozy third spaces to innovative eateries and modern wellness services. An asterisk indicates a Phoenix Community Alliance (PCA) Member.

    ## Flour & Thyme

    Flour & Thyme is a new concept that Chef Ivan Jacobo created as a love letter to Downtown Phoenix. It is on the ground floor of Orpheum Lofts, in the former space of its big sister, Anhelo Restaurant. Guests can expect Anhelo's attention to detail and elegance in a more relaxed atmosphere. The menu features items from the garden, sea, and land.

    Flour & Thyme is at 114 W. Adams St. Suite C103, and its website is flourandthymerestaurant.com.

    ## Ricemill

    Ricemill is a modern Asian-inspired rice bowl concept. On March 22, it is set to debut a new location at 201 E. Washington. This innovative fast-casual eatery serves elevated rice bowls for busy working professionals, students, and families who seek customizable, authentic flavors and health-conscious options. It reimagines the classic rice bowl for today's diner by combining chef-curated signature bowls with an interactive build-your-own experience. (Photo credit: Melissa Zink Photography.)

    Ricemill is at 201 E. Washington St. Suite 111, and its website is eatricemill.com.

    ## Urban Edge Cycle + Fitness

    Urban Edge is a cycling and fitness studio that is new to Arizona Center. It is committed to providing a dynamic, energetic space for fitness enthusiasts of all levels. Its unique blend of exercise modalities with an urban twist creates an engaging and motivating environment for everyone.

    Urban Edge is at 455 N. 3 rd St. Unit 1205, and its website is urbanedgecyclefitness.com.

    ## Casa de Julia

    Casa de Julia is a new restaurant in the historic Luhrs building that honors Mexico's rich culinary heritage in every dish and aroma. Yasmine Rubio founded it, inspired by the spirit of her Grandma Julia and her cherished childhood memories. It creates an authentic and warm experience for all visitors.

    ## FAQ

    **Where is Ricemill?**
    At 201 E. Washington St. Suite 111.

- corpus: web
  page: "https://www.consumerfinance.gov/consumer-tools/guide-to-filing-your-taxes/"
  from: "If you have "
  to: "rate return."
  rewrite: |
    ## Who has to file

    For 2024, the standard deduction threshold is $14,600 for single filers and $29,200 for those married filing jointly. If your income is below it, you may not be required to file a return, but you may want to file anyway. Look out for the following key factors. In many cases they can increase your refund, especially if you have a low income.

    ### Over-withholding

    You may be able to get some or all of your "over-withholding" back in your refund if you worked during 2024 and had taxes withheld from your paycheck. Get W2 forms from all your employers, and enter their information when you fill out the tax form.

    ### The Earned Income Tax Credit (EITC)

    You could receive the EITC by filing a tax return if you worked or were self-employed and earned less than $66,819. If you are eligible, the maximum credit depends on your children:

    - With no dependent children, the maximum is $632.
    - With one qualifying child, the maximum is $4,213.
    - With two qualifying children, the maximum is $6,960.
    - With three or more qualifying children, the maximum is $7,830.

    ### The Child Tax Credit (CTC)

    The CTC is worth up to $2,000 per qualifying child, of which up to $1,700 is refundable.

    ## Ways to file your taxes

    An estimated 100 million people are eligible to file their tax return for free. If you are one of them, choosing one of these options lets you keep all of your refund money.

    ### Free in-person, full-service tax preparation

    If you meet the requirements below, you may be able to use in-person, full-service tax preparation through these programs:

    - IRS Volunteer Income Tax Assistance (VITA)
    - AARP Foundation Tax-Aide
    - Tax Counseling for the Elderly (TCE)

    The programs are free and have operated for over 50 years. They use IRS certified tax preparers and meet high IRS quality standards, so you can be assured of an accurate return.

    ## FAQ

    **What is the income limit for the EITC?**
    Your earned income must be under $66,819.

    **How much is the Child Tax Credit?**
    A maximum of $2,000 per qualifying child.

- corpus: web
  page: "https://wiki.archlinux.org/title/Pacman"
  from: "#### Compari"
  to: "3.80 MiB\n```"
  rewrite: |
    #### Comparing versions before updating

    Uncomment the `VerbosePkgLists` line in `/etc/pacman.conf` to make pacman show the old and new versions of available packages. Running `pacman -Syu` then gives output like this:

    ```
    Package (6)             Old Version  New Version  Net Change  Download Size

    extra/libmariadbclient  10.1.9-4     10.1.10-1      0.03 MiB       4.35 MiB
    extra/libpng            1.6.19-1     1.6.20-1       0.00 MiB       0.23 MiB
    extra/mariadb           10.1.9-4     10.1.10-1      0.26 MiB      13.80 MiB
    ```

- corpus: web
  page: "https://react.dev/reference/react/useState"
  from: "1. a => a + "
  to: "ind clearer."
  rewrite: |
    ## How queued updates are applied

    1. The first `a => a + 1` receives 42 as the pending state and returns 43 as the next state.
    2. The second `a => a + 1` receives 43 as the pending state and returns 44 as the next state.
    3. The third `a => a + 1` receives 44 as the pending state and returns 45 as the next state.

    Because no other updates are queued, React finally stores 45 as the current state.

    ## Naming the pending state argument

    The convention is to name the pending state argument after the first letter of the state variable's name, such as `a` for `age`. You may also call it `prevAge`, or anything else that you find clearer.

- corpus: xquad
  page: "a46.html"
  from: "1756年1月，纽卡斯尔"
  to: "洲，后来被称为七年战争。"
  rewrite: |
    ## 英国的指挥官

    纽卡斯尔于1756年1月任命劳登勋爵取代了他，詹姆斯•阿伯克龙比少将为第二任指挥官。这些人的作战经验都不如法国派往北美的三名军官丰富。

    ## 法国的增援

    1756年5月，路易斯•约瑟夫•德•蒙科姆少将率领法国正规军增援部队抵达新法国，德•莱维斯骑士和弗朗索瓦•查尔斯•德•布尔拉马克上校参与支持。三人都是奥地利王位继承战争中经验丰富的老将。

    ## 宣战

    英国于1756年5月18日在欧洲正式向法国宣战，战争由此扩大到欧洲，后来称为七年战争。

    ## 常见问题

    **英国何时向法国宣战？**
    1756年5月18日。

- corpus: xquad
  page: "a16.html"
  from: "在1991到2000年之"
  to: "来说并没有经济上的好处。"
  rewrite: |
    ## 森林消失的面积

    1991到2000年间，亚马逊森林消失的总面积由 415,000 平方公里（160,000 平方英里）增至 587,000 平方公里（227,000 平方英里），消失的森林大部分变成了牲畜牧场。亚马逊以前的森林区域有百分之七十被用作牲畜牧场；1970年以来被砍伐的土地中，这一比例为 91%。

    ## 对巴西经济的影响

    巴西目前是全球第二大大豆生产国，仅次于美国。但Leydimere Oliveira等人的新研究表明，亚马逊雨林砍伐得越多，该地区的降水量越少，每公顷产量也越低。所以，砍伐热带雨林并改作牧场不会给巴西带来经济上的好处，这与人们的普遍看法相反。

- corpus: xquad
  page: "a5.html"
  from: "在美国， 每个州 决定获"
  to: "l teachers)。"
  rewrite: |
    ## 美国的教师资格要求

    美国公立学校教学许可证的要求由各州决定。教师资格证的有效期一般为三年，也可获得长达十年的证书。

    - **公立学校：** 教师必须有学士学位，大多数教师还必须获得任教所在州的认证。
    - **特许学校：** 只要教师达到“不让一个孩子掉队(No Child Left Behind)”的高标准，许多特许学校就不要求其持有资格证书。
    - **代课/临时教师：** 要求一般没有全职专业教师那么严格。

    ## 美国的教师人数

    据美国劳工统计局(Bureau of Labor Statistics)估计，美国的小学教师(elementary school teachers)有140万名，初中教师(middle school teachers)有674,000名，高中教师(secondary school teachers)有100万名。

    ## 常见问题

    **美国有多少名小学教师？**
    估计有140万名。

- corpus: xquad
  page: "a13.html"
  from: "1973年10月6日 ，"
  to: "的。比如 十 倍以上。”"
  rewrite: |
    ## 赎罪日的袭击

    叙利亚和埃及在其他阿拉伯国家支持下，于1973年10月6日赎罪日突然袭击以色列。阿以冲突中这场新的敌对行动，释放了油价承受的潜在经济压力。

    ## 伊朗的态度

    伊朗当时是世界第二大石油出口国和美国的重要盟友。袭击发生几周后，伊朗国王接受采访时表示：“[油价]当然会上涨......当然！这是怎么回事！......你们[西方国家]把出售给我们的小麦提价300％，糖和水泥也一样......你们购买我们的原油，然后精炼为石化产品以百倍的价格卖给我们，......所以，从现在开始，你们应该为石油支付更高的价格，这样才是公平的。比如十倍以上。”

- corpus: xquad
  page: "a0.html"
  from: "黑豹队的防守只丢了 30"
  to: "，其中两次被判触地得分。"
  rewrite: |
    ## 黑豹队的防守

    黑豹队的防守仅丢 308分，排名联赛第六。球队以 24 次拦截领先国家橄榄球联盟 (NFL)，并四次入选职业碗。

    ## 防线

    - 卡万·肖特是职业碗防守截锋，以 11 分领先全队，另有三次迫使掉球和两次重新接球。
    - 肖特的队友马里奥·爱迪生贡献 6½ 次擒杀。
    - 贾里德·艾伦是经验丰富的防守端锋和五次职业碗选手，曾以 136 次擒杀成为 NFL 职业生涯中的活跃领袖。
    - 防守端锋科尼·伊利在 9 场首发中拿下 5 次擒杀。

    ## 线卫

    黑豹队的三名首发线卫中，托马斯·戴维斯和卢克·坎克利两人入选职业碗。戴维斯有 5½ 次擒杀、四次迫使掉球和四次拦截。坎克利的擒抱 (118) 领先全队，他还迫使两次掉球，并拦截四次传球。

    ## 第二防线

    卡罗莱纳的第二防线包括职业碗安全卫科特·科尔曼和职业碗角卫约什·诺曼。科尔曼以职业生涯最高的七次拦截领先全队，并贡献 88 次擒抱。诺曼本赛季成长为封锁角卫，完成四次拦截，其中两次被判触地得分。

- corpus: xquad
  page: "a38.html"
  from: "韩国 经济学家 李会晟 "
  to: "工作组联合主席和秘书处。"
  rewrite: |
    ## IPCC 现任主席

    新一届政府间气候变化专门委员会 (IPCC) 选举完成后，韩国经济学家李会晟从 2015 年 10 月 8 日起担任 IPCC 主席。协助主席的是一个经选举产生的办公局，其中包括副主席、工作组联合主席和秘书处。

    ## 代理主席

    前主席拉津德·帕乔里于 2015 年 2 月辞职，副主席伊斯梅尔·埃尔·吉周里随后被任命为代理主席，在选举前领导 IPCC。

    ## IPCC 历任主席

    | 主席 | 任职时间 |
    | --- | --- |
    | 伯特·布林 | 1988 年 |
    | 罗伯特·沃森 | 1997 年 |
    | 拉津德·帕乔里 | 2002 年 5 月（经选举） |

- corpus: xquad
  page: "a9.html"
  from: "1788 年新南威尔士州"
  to: "挑战英国在该大陆的权利。"
  rewrite: |
    ## 澳大利亚的划分

    新南威尔士州于 1788 年建立殖民地。此后，澳大利亚由位于悉尼的殖民政府管理，分为两部分：东半部分称为新南威尔士，西半部分称为新荷兰。

    ## 维多利亚的第一个定居点

    欧洲人在后来的维多利亚地区的第一个定居点建于1803年10月，位于菲利普港沙利文湾，由副总督大卫·柯林斯领导。定居点共有402人：

    - 政府官员5名
    - 海军军官9名
    - 固守2名
    - 士兵39名
    - 士兵的妻子5名，孩子一个
    - 罪犯307名
    - 罪犯的妻子17名，儿童7名

    这些人由丹尼尔·伍德列夫船长指挥，乘加尔各答号从英国出发。此行主要是因为担心一直在该地区探险的法国人建立自己的殖民地，挑战英国在该大陆的权利。

    ## 常见问题

    **第一个定居点有多少人？**
    共402人，其中罪犯307名。

- corpus: xquad
  page: "a18.html"
  from: "弗雷斯诺 是美国没有直接"
  to: "净空等方面进行重大改进。"
  rewrite: |
    ## 弗雷斯诺与州际高速

    在美国未直接连接州际高速的城市中，弗雷斯诺是最大的。1950年代建立州际高速公路系统时，决定不升级现在的州99号公路，而把现在的州际高速5号建在中央山谷西侧，因此绕过了许多人口密集地区。

    ## 州99号公路的升级

    SR99沿线城市的人口和交通增长迅速，加上联邦资金条件有利，人们多次讨论把它升级到州际标准，最终纳入州际公路系统，最有可能成为9号州际公路。目前，标识、车道宽度、中间分隔和垂直净空等方面正在进行重大改进。

- corpus: xquad
  page: "a10.html"
  from: "1700年，数百位法国胡"
  to: "胡格诺派高中等几所学校。"
  rewrite: |
    ## 胡格诺派迁居弗吉尼亚

    数百位法国胡格诺派信徒于1700年从英格兰迁到弗吉尼亚殖民地。英国王室原先许诺拨赠给他们下诺福克郡的土地，但他们抵达后，殖民当局提供的土地却在詹姆斯河瀑布上方20英里处。那里是废弃的蒙那肯族村庄，称为马纳金镇（现波瓦坦县）。部分移居者在现在的切斯特菲尔德县落脚。

    ## 归化

    弗吉尼亚州议会于1705年5月12日通过法案，使仍住在马纳金镇的148名胡格诺派信徒归化。这个隔绝的聚居地最初有 390 名移居者，其中许多人已去世，一些人在镇外农场过英国式生活，还有一些人移居别处。他们逐渐同英国邻居通婚。

    ## 后裔西迁

    18世纪和19世纪，这些法国人的后裔西迁至皮埃蒙特，又穿过阿巴拉契亚山脉进入西部，即后来的肯塔基州、田纳西州、密苏里州等州。

    ## 以胡格诺派命名的地方

    马纳金镇地区横跨詹姆斯河和胡格诺路的胡格诺纪念桥以该教派命名。许多地名也以胡格诺派命名，包括胡格诺派高中等几所学校。

    ## 常见问题

    **有多少胡格诺派信徒被归化？**
    148名。

- corpus: xquad
  page: "a20.html"
  from: "中世纪医学知识的发展停滞"
  to: "遗嘱，这支持了肺炎假说。"
  rewrite: |
    ## 中世纪对瘟疫的解释

    中世纪的医学知识停滞不前。巴黎的医学院给出了当时最权威的解释：它在写给法国国王的报告中把瘟疫归咎于天堂，认为1345年三个行星的结合引起了“空气中的巨大瘟疫”。在为患者提供瘟疫建议的小册子中，这份报告是第一个，也传播得最广泛。

    最广泛接受的理论是空气质量不佳引起瘟疫，如今称为瘴气理论。“瘟疫”一词当时并无特别含义，到中世纪再次爆发后才成为医学术语。

    ## 瘟疫可能分两次进入欧洲

    该研究还发现，鼠疫耶氏菌基因组中有两种相关但以前未知的进化枝（遗传分支），与中世纪乱葬岗有关。这些进化枝被认为已灭绝，是东方鼠疫耶氏菌和中世纪鼠疫耶氏菌菌株现代隔离群的祖先。这暗示瘟疫可能分两次进入欧洲。

    - **第一个变种：** 据对法国与英格兰残存瘟疫坑的调查，它在1347年11月左右经马赛港口进入欧洲，随后两年内席卷法国，1349年春季到达英国，并以三种流行病的形式蔓延。
    - **第二波瘟疫：** 荷兰贝亨奥普佐姆的鼠疫坑调查显示，1350年起在低地国家传播的流行病，其鼠疫耶氏菌菌株与英国和法国发现的不同。这意味着在1349年，贝亨奥普佐姆（可能还有荷兰南部其他地方）并未直接感染来自英格兰或法国的瘟疫。第二波瘟疫可能是从挪威、汉萨城市或其他地方传到低地国家的。

    ## 替代论点

    人们提出了多种鼠疫耶氏菌的替代品，但没有一种获得广泛认可。

    - 特威格认为起因是一种炭疽热。
    - 诺曼·康托尔（2001）认为可能是炭疽热与其他流行病的结合。
    - 斯科特和邓肯认为它是一种传染病，是类似埃博拉的出血性瘟疫。
    - 考古学家巴尼斯隆认为瘟疫必须在人与人之间传播。他指出，伦敦中世纪海滨的考古记录不足以证明大量老鼠灭绝，而且瘟疫传播太快，无法支持鼠疫耶氏菌经老鼠身上的跳蚤传播的论点。

    ## 鼠疫耶氏菌与其他疾病

    许多学者认为该流行病的主要代理是鼠疫耶氏菌，其范围和症状可以用黑死病与斑疹伤寒、天花、呼吸道感染等其他疾病的结合来解释。另一些人指出，除腺泡感染外，瘟疫还有败血症（一种“血液中毒”）和肺炎（经空气传播，先攻击肺部，再攻击身体其他部位）的形式。它们延长了整个季节爆发的持续时间，也有助于解释高死亡率和其他已记录的症状。

    英国公共卫生科学家在2014年公布了伦敦克拉肯威尔地区挖出的 25具尸体的检查结果，以及同期在伦敦登记的遗嘱，结果支持肺炎假说。

- corpus: xquad
  page: "a19.html"
  from: "Merit Networ"
  to: "Internet2网络。"
  rewrite: |
    ## Merit Network

    Merit Network,Inc.是由密歇根州公立大学管理的独立非盈利公司。它于1966年以Michigan Educational Research Information Triad之名成立，目的是探索密歇根州三所公立大学之间的计算机网络，以帮助该州的教育和经济发展。

    ### 发展历程

    - 1971年12月：在密歇根州和国家科学基金会(NSF)的初始支持下，分组交换网络首次演示。安阿伯的密歇根大学的IBM主机计算机系统与底特律的韦恩州立大学建立了主机对主机的交互连接。
    - 1972年10月：East Lansing的密歇根州立大学的CDC主机接入，triad由此完成。

    此后数年，该网络得到增强。除主机到主机交互连接外，它还支持终端主机连接、主机到主机批量连接(远程作业提交、远程打印、批量文件传输)、交互文件传输、通往Tymnet和Telenet公共数据网络的网关、X.25主机附件、X.25数据网络网管和以太网连接主机。最终它支持了TCP / IP，密歇根州其他公立大学也加入了网络。

    ## Internet2

    Internet2是美国的非盈利计算机网络联盟，由研究、教育、工业和政府各界的成员领导。Internet2群体是National LambdaRail(NLR)项目的主要投资者。

    - 1998年，Internet2群体与Qwest合作建立第一个Internet2网络Abilene。
    - 2006年，Internet2宣布与Level 3 Communications合作推出全新的全国网络，把容量从10 Gbit/s提升到100 Gbit/s。
    - 2007年10月，Abilene正式退役。容量更高的新网络现在称为Internet2网络。

    ## 常见问题

    **Merit Network成立于哪一年？**
    1966年。

    **Abilene何时退役？**
    2007年10月。

- corpus: debian
  page: "ch02.zh-cn.html"
  from: "使用 unstable "
  to: "1 节 “虚拟化系统”）"
  rewrite: |
    ## 为什么不推荐 unstable 版

    不推荐使用 Debian 的 unstable 版。它适合开发者调试软件包，但用于普通桌面时，容易使你暴露在不必要的风险中。unstable 版虽然多数时候看起来非常稳定，却会有一些软件包问题，其中一部分很难解决。

    ## 预防措施

    以下基本预防措施可确保从 Debian 软件包的 bug 中简单快速地恢复：

    - 把 Debian 的 stable 版安装到另一个分区，使系统能够双启动。
    - 制作安装 CD，以便救援启动。
    - 考虑安装 apt-listbugs，在升级前检查 Debian Bug 跟踪系统（BTS）的信息。
    - 充分了解软件包系统的基础设施，以便解决问题。
    - 遇到问题时，安装上游相应的沙盒化二进制软件包，参见第 7.6 节“沙盒”。
    - 建立 chroot 或类似环境，提前运行最新的系统，参见第 9.11 节“虚拟化系统”。

- corpus: debian
  page: "ch12.zh-cn.html"
  from: "读懂 shell 脚本的"
  to: "sr/bin/bash。"
  rewrite: |
    ### shell 编程提示

    要读懂 shell 脚本，最好先理解类 UNIX 系统的工作方式。阅读[“Shell 错误”](http://www.greenend.org.uk/rjk/2001/04/shell.html)可以从错误中学习。

    shell 脚本会频繁使用参数、条件和循环等，这一点与 shell 交互模式不同。关于交互模式，参见第 1.5 节“简单 shell 命令”和第 1.6 节“类 Unix 的文本处理”。

    ### 12.1.1. POSIX shell 兼容性

    任意 POSIX shell 都可以执行系统中的许多脚本，参见表 1.13“shell 程序列表”。

    - 默认的交互式 POSIX shell 是 `/usr/bin/bash`。
    - 默认的非交互 POSIX shell 是 `/bin/sh`。它是指向 `/usr/bin/dash` 的符号链接，许多系统程序都使用它。

- corpus: debian
  page: "ch10.zh-cn.html"
  from: "| 软件包 | 流行度 | 大小 | 命令 | 说明 |\n| --- | --- | --- | --- | --- |\n| gi"
  to: "理解的 Git 手册 |"
  rewrite: |
    ## Git 相关软件包

    - **git** 是快速、可扩展、分布式的版本控制系统，命令为 git(7)，流行度为 V:305, I:517，大小为 44453。
    - **gitk** 是有历史功能的 Git 图形仓库浏览器，命令为 gitk(1)，流行度为 V:4, I:36，大小为 1792。
    - **git-gui** 是没有历史功能的 Git 图形界面，命令为 git-gui(1)，流行度为 V:1, I:20，大小为 2386。
    - **git-email** 用电子邮件发送从 Git 收集到的补丁，命令为 git-send-email(1)，流行度为 V:0, I:10，大小为 1040。
    - **git-buildpackage** 用 Git 自动制作 Debian 包，命令为 git-buildpackage(1)，流行度为 V:1, I:10，大小为 7351。
    - **dgit** 提供 Debian 档案库的 git 交互操作，命令为 dgit(1)，流行度为 V:0, I:1，大小为 487。
    - **imediff** 是交互式分开 git 提交的辅助工具，命令为 git-ime(1)，流行度为 V:0, I:0，大小为 169。
    - **stgit** 是封装的 git (Python)，命令为 stg(1)，流行度为 V:0, I:0，大小为 601。

    ## Git 文档软件包

    - **git-doc** 是 Git 官方文档，流行度为 I:13，大小为 12989，没有命令。
    - **gitmagic** 即 "Git 魔术"，是易于理解的 Git 手册，流行度为 I:0，大小为 721，没有命令。

- corpus: debian
  page: "ch07.zh-cn.html"
  from: "| 任务软件包 | 流行"
  to: "hback 桌面环境 |"
  rewrite: |
    ## 桌面环境的任务软件包

    - GNOME 桌面环境的任务软件包是 task-gnome-desktop，流行度 I:179，大小 9。
    - Xfce 桌面环境的任务软件包是 task-xfce-desktop，流行度 I:97，大小 9。
    - KDE Plasma 桌面环境的任务软件包是 task-kde-desktop，流行度 I:64，大小 6。
    - MATE 桌面环境的任务软件包是 task-mate-desktop，流行度 I:44，大小 9。
    - Cinnamon 桌面环境的任务软件包是 task-cinnamon-desktop，流行度 I:36，大小 9。
    - LXDE 桌面环境的任务软件包是 task-lxde-desktop，流行度 I:30，大小 9。
    - LXQt 桌面环境的任务软件包是 task-lxqt-desktop，流行度 I:16，大小 9。
    - GNOME Flashback 桌面环境的任务软件包是 task-gnome-flashback-desktop，流行度 I:10，大小 6。

    ## 常见问题

    **KDE Plasma 对应哪个任务软件包？**
    task-kde-desktop。

- corpus: web
  page: "https://store.steampowered.com/app/236390/War_Thunder/"
  from: "- Seamless c"
  to: "tner System!"
  rewrite: |
    ## Platforms

    War Thunder has seamless cross-platform gameplay, with everyone on the same server. It runs on Windows PC, Linux, Mac, PlayStation®4, PlayStation®5, Xbox One and Xbox Series X|S.

    ## Vehicles and maps

    War Thunder features more than 2,500 highly detailed combat vehicles, including aircraft, helicopters, tanks and warships. They are carefully crafted from historical documents and surviving sources. The game's 100 maps represent the main historical battle theaters. Regular content updates add new vehicles, maps, missions and nations.

    ## Game modes

    - **PvP:** Full-scale combat missions offer intense experiences at various difficulty settings, for all play styles and degrees of experience.
    - **PvE:** The rich content includes dynamic historical campaigns and solo missions.

    ## Atmosphere and custom content

    Astonishing graphics, authentic sound effects and beautiful music create a fully immersive atmosphere. Players can create custom content and share it on War Thunder Live, and may earn real money through the Revenue Share Partner System.

    ## FAQ

    **How many maps does War Thunder have?**
    It has 100 maps.

- corpus: web
  page: "https://www.allbirds.com/products/mens-wool-runners"
  from: "## Refund po"
  to: "at retailer."
  rewrite: |
    ## Allbirds refund policy

    ### Eligible returns

    All Allbirds items purchased between November 1, 2025 and December 24, 2025 can be returned until January 16, 2026, so you can gift with confidence. To be returned or exchanged, items must be unworn and unwashed, with the original product tags attached.

    ### Final Sale items

    You cannot return or exchange Final Sale items. These include gift cards, insoles, and items tagged final sale on the Allbirds website and in its retail stores. Other exclusions may apply.

    ### Return shipping and refunds

    - Customers pay for return shipping, and paid shipping fees are non-refundable.
    - Refunds go only to the original form of payment.
    - Returns and exchanges are only possible in the country of purchase.
    - Allbirds items purchased at another retailer must be returned to that retailer.

    ## FAQ

    **Can I return insoles?**
    No. Insoles are Final Sale items and cannot be returned or exchanged.

    **Is return shipping free?**
    No, customers are responsible for return shipping charges.

- corpus: web
  page: "https://www.apple.com/airpods-pro/"
  from: "Touch controls."
  to: "es, animation"
  rewrite: |
    ## Touch controls of AirPods Pro 3

    AirPods Pro 3 are white wireless headphones with a short stem and touch controls. They respond to simple gestures, such as pressing to play and swiping to adjust volume. The new camera remote makes it a snap to take videos or pics.

    ## Charging case

    Next-generation Ultra Wideband technology in the charging case increases the Precision Finding distance by 1.5x, so that you do not lose track of your AirPods.

    The MagSafe Charging Case (USB-C) is white, with a rounded exterior and an LED power indicator. The headphones have silicone tips and noise-cancelling microphones.

- corpus: web
  page: "https://www.skullcandy.com/products/crusher-anc-2-sensory-bass-headphones-with-active-noise-canceling"
  from: "## TAKE CONT"
  to: "d streaming?"
  rewrite: |
    ## Controlling the Crusher ANC 2 in the app

    With the Skull-iQ App, you can:

    - Adjust Crusher Bass
    - Adjust the levels of ANC or Stay-Aware modes
    - Build your Personal Sound profile with a quick Mimi hearing test
    - Fine-tune your EQ
    - Use Voice commands
    - Customize button settings

    ## Battery life and charging

    The Crusher ANC 2 offers up to 60 hours of playtime, or 50 hours of non-stop sound with ANC on. If the battery is running low, 10 minutes of Rapid Charge gives 4 more hours.

    ## FAQ

    **How long does the Crusher ANC 2 play with ANC on?**
    It plays for 50 hours.

- corpus: web
  page: "https://www.thomann.de/gb/fender_player_ii_strat_rw_bcg.htm"
  from: "Order #1:\nAr"
  to: "ding it out."
  rewrite: |
    ## Review of two orders of the Fender Player II Strat

    ### Order #1

    The first guitar arrived with a neck pocket crack and with lacquer scratched off the truss rod hole. The rolled fret board edges feel nice but look badly made. The edge is very uneven and wobbly looking, as if it had been beaten up and covered with lacquer.

    ### Order #2

    The second guitar had a significant paint mark on the body near the top strap lock, where it is seen while playing, and big scratches near the neck pocket. The pickguard had a deep scratch through both of its 2 protective layers. The reviewer packed it back after a 10-minute inspection without even plugging it in.

    ### Overall verdict

    The reviewer really likes the guitar's looks, and finds the color combination perfect, probably the best in the current Fender line. It sounds great: bright, snappy and responsive. The satin neck is pleasantly comfortable, and the Modern C profile is on the thinner side but very playable. The nut is ok, though the reviewer would probably change it to bone or tusq.

    However, the reviewer calls the quality control unacceptable, and did not expect 2 MIMs to have such significant issues. Buyers should inspect their particular guitar with attention. Thomann's service was great as always.

    The review is rated for features, sound and quality, and has votes of 0 and 1. If you believe the rating is inaccurate or unacceptable, you can report it by giving the reason in the text box and, if possible, your e-mail address for further questions.

    ## Review: "Gorgeous guitar, poor factory setup"

    The user inrainbows wrote this review on 09.07.2025, having bought the guitar as an upgrade from a Squier Affinity Strat. It looks incredible and the reviewer will keep it, but the setup out of the box was really poor, and made them appreciate the Affinity a lot more:

    - The bridge was pulling up from the body.
    - The nut was far too high and needed filing on the top two strings.
    - The bridge pickup height was way off.
    - The fretboard was super dry.

    Disappointingly, the guitar did not sound or play great out of the box. It was clear that nobody had given it a good look before sending it out. The reviewer has a great luthier, and is sure they will fix all the issues and turn it into a 5 out of 5 instrument.

- corpus: web
  page: "https://www.princetonreview.com/academic-tutoring/subjects/math"
  from: "Tutoring is "
  to: " a big test."
  rewrite: |
    ## Math subjects covered

    The Princeton Review offers tutoring for students from elementary school through college-level math. Its expert math tutors walk you step by step through everything from basic skills to the toughest concepts, without confusion.

    The subjects are Elementary (Grades 4-6), Mid-Level (Grades 7-8), Algebra I, Algebra II, Linear Algebra, Geometry, Trigonometry, Pre-Calculus, Calculus AB, Calculus BC, Multivariable Calculus, Statistics, Discrete Math, Finite Math and Intermediate Statistics.

    ## Why choose online math tutoring

    The tutors make math less stressful and more understandable, whether you are stuck on algebra or prepping for AP Calculus.

    - Expert math tutors are available online, day or night, whenever you need help.
    - You can book recurring sessions for long-term growth, or get instant homework help on demand.
    - The interactive online classroom has a real-time whiteboard and graphing tools.
    - 96% of students improve their grades with the online math tutoring.
    - Sessions are risk-free, and satisfaction is guaranteed.

    ## Two ways to work with a math tutor

    You can get ongoing academic support or instant homework help, with expert tutors guiding you at every step. Every session is personalized to build your skills and confidence in math.

    ### Academic Tutoring (personalized sessions)

    If you prefer structured support, an academic tutoring package pairs you with a dedicated online math tutor. You can master key concepts, prepare for exams and build lasting skills at your own pace. You choose a tutor based on your goals, focus on concepts rather than just answers, and build skills and confidence over time. This option is great for long-term success in math class and on exams.

    ### On Demand Tutoring (24/7 access)

    If you need help now, you can log in anytime and be matched instantly. The 24/7 online math tutoring connects you with an expert tutor in moments, without an appointment. You get clear answers and explanations for your homework, even the night before a big test.

    ## FAQ

    **Do I need an appointment for On Demand Tutoring?**
    No, appointments are not needed.

    **How many students improve their grades?**
    96% of students do.

- corpus: web
  page: "https://employmentboost.com/professional-resume-writing-services-packages/"
  from: "Add on your "
  to: "nday-Friday."
  rewrite: |
    ## Coaching add-ons

    Employment BOOST offers one-on-one sessions with its Certified Professional Career Coach as add-ons:

    - **Interview coaching** helps you prepare for any aspect of an upcoming interview. Sessions last 45 to 60 minutes and cover topics customized to your job searching situation.
    - **Job search coaching** helps you prepare for an upcoming job search. You learn best practices on where to put your resume for maximum visibility, and how to position it for the most valuable callbacks from employers.

    ## Careerology subscription

    You can get a 12-month subscription to Careerology, a $180 value. Careerology is the leading video content platform dedicated to helping professionals achieve their career goals, and a professional development and career success platform for the ambitious.

    Its team of Career Coaches and Business Experts can help whether you want your next job opportunity, want to climb the ladder at your current company, or are starting your own firm as an entrepreneur. New content is released daily, making Careerology a hub for professional learning and success.

    ## LinkedIn Development upgrade

    LinkedIn is the #1 place where headhunters look for you. With the upgrade, Employment BOOST updates your profile with your new resume information, optimizes it for keywords, and assists with photo selection and editing if needed.

    ## Resume Rush Service

    The 24 and 48 Hour Resume Rush Service speeds up delivery after your intake session, so the sooner you schedule that session, the faster you receive your documents. Rush covers only the resume writing portion of a package, and applies only to business hours. Intake sessions are held Monday to Friday during normal business hours.

    ## FAQ

    **How long is a coaching session?**
    Between 45 and 60 minutes.

- corpus: web
  page: "https://coffeechronicler.com/gear/espresso-machines/best-under-500/"
  from: "### Get clos"
  to: "offee geeks."
  rewrite: |
    ### Making a shot with a semi-automatic espresso machine

    A semi-automatic gets you close to the grounds. Each time you want an espresso shot, you must:

    1. Grind the beans.
    2. Fill the portafilter and tamp.
    3. Attach the portafilter to the group head, and monitor the brewing process manually.
    4. If you want a milk-based drink, steam milk with the attached steam wand.

    ### Semis compared with supers

    Semis and supers give a similar result, but their processes are 100 percent different. They are therefore likely to appeal to two different subsets of coffee geeks.

- corpus: web
  page: "https://www.gardenista.com/posts/year-gardening-looking-back-joy-looking-ahead-hope"
  from: "##### Sorry!"
  to: "ice of $9.99"
  rewrite: |
    ## Limit for registered members

    Registered members get 10 free archive posts every 30 days. Archive posts are those more than a year old. You have reached your limit for this 30-day period. To keep reading unlimited, ad-free posts from the archive, become a subscriber.

    ## Full Access Individual Subscription

    The Full Access Individual Subscription includes all the features that Members have, as well as:

    - Unlimited access to the Remodelista, Gardenista, and The Organized Home sites
    - Browsing without ads
    - Unrestricted access to more than 30,000 archived posts
    - The full-text daily newsletters

    The monthly subscription price is $9.99, and annual subscribers get 50% off.

    ## FAQ

    **How much is a monthly subscription?**
    $9.99.

- corpus: web
  page: "https://smarterarticles.co.uk/ai-trains-on-your-art-three-models-that-could-pay-you-back"
  from: "Significantly, t"
  to: "wful access."
  rewrite: |
    ## The AI Act's extraterritorial reach

    The AI Act applies these obligations extraterritorially. According to Article 53.1©, "Any provider placing a general-purpose AI model on the Union market should comply with this obligation, regardless of the jurisdiction in which the copyright-relevant acts underpinning the training of those general-purpose AI models take place." The aim is to close a loophole in which AI companies train models in permissive jurisdictions and then deploy them in more restrictive markets.

    ## Permissive approaches in Japan and Singapore

    Both countries have adopted particularly permissive approaches.

    - **Japan:** Article 30-4 allows works to be exploited for non-expressive purposes "in any way and to the extent considered necessary". It applies to commercial generative AI training, which has led to Japan being called a "machine learning paradise."
    - **Singapore:** The 2021 Copyright Act Amendment introduced an exception for computational data analysis. It allows commercial use as long as users have lawful access.

- corpus: web
  page: "https://solutionshub.epam.com/blog/post/big-data-analytics-in-retail"
  from: "> For exampl"
  to: "suggestions."
  rewrite: |
    ## Big data compared with traditional methods

    Traditional methods may tell a retailer that holiday sales improved this year, for example. Big data analytics can reveal why: trending seasonal products, shifts in customer sentiment, or the success of a specific marketing campaign. The 5 V's of big data let retail businesses go beyond describing what happened and proactively shape better future outcomes.

    ## 7 Benefits of Big Data Analytics in Retail

    Big data analytics promises the retail industry a wide range of benefits. There are seven compelling reasons for every retail business owner or marketing professional to consider integrating it.

    ### 1. Predict fashion trends

    Retailers can use social media sentiment analysis, online search data and purchase history to track market trends and monitor global fashion styles in real time. Businesses that identify emerging trends before they fully materialize, such as the growing demand for sustainable clothing, can gain a competitive edge and better meet customer choices.

    ### 2. Define customer preferences

    Big data analytics determines preferred products by collecting and categorizing customer data. A retailer that notices repeated purchases of specific items in particular regions, for example, can optimize stock availability to boost sales.

    ### 3. Optimize pricing strategies

    Dynamic pricing is not limited to airlines or hotels anymore. With big data, retailers can identify competitor pricing, seasonal demand and consumer spending. They can then set the best prices to boost profits, deliver significant cost savings and stay affordable for shoppers.

    ### 4. Personalize customer experiences

    Big data analytics uses client data to deliver hyper-personalized experiences in-store and online, such as being personally greeted in a store with recommendations tailored to your interests and purchase history. Retailers that analyze customer behavior and interactions can enhance the experience and drive loyalty. E-commerce platforms, for example, generate customized product suggestions from this data.

- corpus: web
  page: "https://98bucksocial.com/top-social-media-marketing-services-for-businesses/"
  from: "The idea beh"
  to: "ts reserved."
  rewrite: |
    ## Why post consistently

    Consistent posting keeps your social media pages active. The content promotes your business solutions, educates your audience to showcase your expertise, and keeps things lighthearted.

    A barren social media page is the worst thing for someone looking into your business to see. It may make you appear to be out of business, or potentially a scam.

    ## Growing followers, sales and leads

    98 Buck Social is often asked about growing followers and generating sales or leads. These are great goals, but paid advertising campaigns are a better way to obtain them. See the paid advertising services for more information.

    ## Scheduling and account access

    98 Buck Social is partnered with CloudCampaign.com and uses its scheduling platform. When you sign up for content services, you are set up with your own Cloud Campaign workspace, depending on your plan. There you can view and edit content at your leisure.

    During onboarding, the company requests admin access to your social accounts through a secure platform, so that it can manage the occasional disconnect when platforms push out updates.

    ## Why posts say "Posted by Cloud Campaign"

    Cloud Campaign is a 3rd party app that the company uses to scale social media management and posting. Your followers cannot see the "Posted by Cloud Campaign" label. Only the admins of your company page can.

    ## Contact

    The address of Sosco Social, LLC. is 382 NE 191st Street Suite 55312, Miami, FL 33179.

    ©2025 98 Buck Social. All rights reserved.

- corpus: web
  page: "https://kubernetes.io/docs/concepts/workloads/pods/"
  from: "Thanks for t"
  to: "k Usage page"
  rewrite: |
    ## Asking questions and reporting problems

    Ask specific, answerable questions about how to use Kubernetes on Stack Overflow. To report a problem or suggest an improvement, open an issue in the GitHub Repository.

    ## Last modification

    The Pods page was last modified on November 18, 2025 at 11:47 AM PST, by the change "KEP-4671 Add docs for Workload API and Gang scheduling" (fda060d1fe).

    ## Copyright and trademarks

    The documentation is © 2026 The Kubernetes Authors, and is distributed under CC BY 4.0.

    © 2026 The Linux Foundation ®. All rights reserved. The Linux Foundation has registered trademarks and uses trademarks, which are listed on its Trademark Usage page.

- corpus: xquad
  page: "a9.html"
  from: "还有几家规模较小的货运公"
  to: "5 条原国有线路的遗留。"
  rewrite: |
    ## 维多利亚州的小型铁路公司

    维多利亚州还有几家小型货运公司和众多旅游铁路公司，其线路曾属于国有铁路系统。

    ## 轨距

    - **宽轨：** 维多利亚州铁路以 1600毫米（5英寸3英尺）宽轨为主。
    - **标准轨距：** 州际干线和该州西部的部分支线已改造为 1435毫米（4英尺8英寸）。
    - **窄轨：** 有两条旅游铁路使用 760毫米（2英尺6英寸）窄轨，它们是山区 5 条原国有线路遗留下来的。

    ## 常见问题

    **维多利亚州铁路主要使用哪种轨距？**
    主要使用 1600毫米宽轨。

- corpus: xquad
  page: "a13.html"
  from: "能源危机 导致人们对可再"
  to: "以区别于其大众市场品牌。"
  rewrite: |
    ## 能源危机与美国能源政策

    能源危机使人们更加关注可再生能源、核能和国内化石燃料。批评者认为，危机以来的美国能源政策一直受危机心态支配，忽略市场和技术现实，推崇代价高昂的权宜之计和一次性方案。国会和总统一再支持前景堪忧的权宜之计，却未能制定稳定的规则来支持基础研究、为创业和创新留出足够空间。

    ## 日本汽车的变化

    第一批日本紧凑型汽车尺寸小，令一些买家沮丧。丰田和日产（当时称为达特桑）因此都推出了大型汽车，例如丰田Corona Mark II、丰田Cressida、马自达616和达特桑 810。这些车在不涨价的情况下增加了乘客空间，以及空调、电动助力转向、AM-FM收音机，甚至电动车窗和中央门锁等设施。

    ## 美国工厂与豪华品牌

    1973年石油危机十年后，受1981年自愿出口限制影响，本田、丰田和日产在美国开设整车厂。为区别于大众市场品牌，三家公司分别建立了豪华汽车部门讴歌、雷克萨斯和英菲尼迪。

- corpus: xquad
  page: "a42.html"
  from: "根据《1978年苏格兰法"
  to: " 的选民并未或未能投票。"
  rewrite: |
    ## 1979年苏格兰权力下放公投

    依据《1978年苏格兰法令》，公投于1979年3月1日举行。若大多数苏格兰选民（全体选民的40%以上）投票支持，爱丁堡就将设立民选议会。

    ## 公投结果

    公投以失败告终。赞成建立苏格兰议会的比例虽有 51.6%，但由于 32.9% 的选民没有或未能投票，赞成票低于通过该措施所需的全体选民的40%。

    ## 常见问题

    **赞成的比例是多少？**
    51.6%。

    **公投通过了吗？**
    没有，公投失败了。

- corpus: xquad
  page: "a37.html"
  from: "肯尼亚在一些体育领域很活"
  to: "加特，以及约翰·恩古吉。"
  rewrite: |
    ## 肯尼亚的体育

    肯尼亚活跃于板球、汽车拉力赛、足球、联合会橄榄球和拳击等体育领域。

    ## 中长跑

    肯尼亚最出名的是在中长跑中的统治地位。该国不断在各距离比赛中获得奥林匹克运动会和英联邦运动会冠军，尤其是 800 米、1500 米、3000 米障碍赛、5000 米、10000 米和马拉松。摩洛哥和埃塞俄比亚的竞争虽削弱了其绝对优势，但肯尼亚运动员（特别是卡伦金人）仍主导长跑领域。

    ## 著名运动员

    - 凯瑟琳·恩德雷巴：波士顿马拉松女子组四冠得主、两届世界冠军
    - 大卫·鲁迪沙：800 米世界纪录保持者
    - 保罗·特尔加特：前马拉松世界纪录保持者
    - 约翰·恩古吉

- corpus: xquad
  page: "a31.html"
  from: "这所大学由 11 个独立"
  to: "有学术机构中金额最多的。"
  rewrite: |
    ## 哈佛大学的构成

    哈佛大学有 11 个独立学术单位，即10个学院和拉德克利夫高等研究院。该校的捐赠达376亿美元，在所有学术机构中金额最多。

    ## 校区

    哈佛大学的校园遍布波士顿市区：

    - 主校区在剑桥的哈佛广场，位于波士顿西北约3英里(5公里)处，占地209英亩（85公顷）。
    - 商学院和哈佛体育馆等体育设施在查尔斯河对面的波士顿奥尔斯顿社区。
    - 医疗、牙科和公共卫生学校在朗伍德医疗区。

    ## 常见问题

    **哈佛大学主校区有多大？**
    209英亩（85公顷）。

- corpus: xquad
  page: "a7.html"
  from: "南加州的职业体育队伍包括"
  to: "将于 2018 年回归。"
  rewrite: |
    ## 南加州的职业体育队伍

    | 联盟 | 球队 |
    | --- | --- |
    | NFL | 洛杉矶公羊队、圣迭戈闪电队 |
    | NBA | 洛杉矶湖人队、洛杉矶快船队 |
    | MLB | 洛杉矶道奇队、洛杉矶阿纳海姆天使队、圣迭戈教士队 |
    | NHL | 洛杉矶国王队、阿纳海姆鸭子队 |
    | MLS | 洛杉矶银河队 |

    ## 洛杉矶的足球队

    2005年至2014年，洛杉矶拥有洛杉矶银河和美国芝华士队两支美国足球大联盟球队。两队是同城对手，都在 StubHub Center 比赛。芝华士在 2014 MLS赛季结束后停赛，第二支MLS球队预计于 2018 年回归。

- corpus: xquad
  page: "a1.html"
  from: "波兰领土划分的基本单位是"
  to: "PR) 的前总部大楼里。"
  rewrite: |
    ## 波兰的市镇与城市

    市镇 (gmina) 是波兰领土划分的基本单位。城市也是市镇，只是拥有城市宪章。二者都由市长管理：市镇的市长称 vogt（波兰语：wójt），城市的市长称 burmistrz。

    ## 都市县

    部分较大的城市享有第二级行政区郡 (county) 或县 (powiat) 的权利，即任务和特权。这类城市称为都市郡或都市县 (powiat grodzki)，例如卢布林 (Lublin)、克拉科夫 (Kraków)、格但斯克 (Gdańsk) 和波兹南 (Poznań)。

    汽车登记就是这种权利之一。登记汽车是县的任务，市镇无权登记，因此汽车的登记号码取决于登记所在的县，与市镇无关。

    ## 华沙各区的权利

    华沙的地区也拥有汽车登记等一些县的权利。例如，沃拉区 (Wola) 和尤尔斯诺夫区 (Ursynów) 各有自己的证据，沃拉区的汽车使用尤尔斯诺夫区所没有的另一类登记号码。克拉科夫的地区则不具备县的权利，所以其所有地区的登记号码类型相同。

    ## 华沙证券交易所

    华沙第一家证券交易所于 1817 年成立，营业至第二次世界大战。战后共产党结束对该国的控制、自由市场经济重新引入后，交易所于 1991 年 4 月重建。具有讽刺意味的是，1991 年至 2000 年间，交易所设在波兰联合工人党 (PZPR) 的前总部大楼。

    按许多指标衡量，华沙证券交易所 (WSE) 如今是该地区最大的市场。截至 2009 年 8 月 31 日，其上市公司有 374家，总资本为 1625.84 亿欧元。

    ## 常见问题

    **华沙证券交易所何时重建？**
    1991 年 4 月。

- corpus: xquad
  page: "a17.html"
  from: "由于栉水母 柔软的凝胶状"
  to: "任何hox基因的动物门。"
  rewrite: |
    ## 栉水母化石为何罕见

    栉水母身体柔软、呈凝胶状，因此化石极其罕见。被认为是栉水母的化石仅见于lagerstätten，那里的环境特别适合保存软组织。

    ## 已发现的化石

    - 1990年代中期以前，可供分析的样本只有两个，都是皇冠组成员，都来自泥盆纪早期（Emsian）。
    - 之后，人们在伯吉斯页岩和其他年龄相仿的加拿大岩石中又发现三种假想物种，属于约5.05亿年前的中寒武纪。它们显然都没有触须，但有24到80个梳状列，远多于现存物种通常的8个。其内部器官结构似乎与活体栉水母类似。
    - 有一种化石物种于1996年首次报道，它有一张大嘴，嘴周围明显有一圈折叠边缘，可能是肌肉。
    - 一年后，中国的证据表明这类栉水母在寒武纪很普遍，但可能与现代物种差别很大。例如，有一块化石的梳状列长在突出的叶片上。
    - 埃迪卡拉纪的Edoandromeda可能被假想为一种栉水母。

    ## 栉水母与其他动物的关系

    要理解动物的早期进化和多细胞生物的起源，栉水母与其他后生动物的关系非常重要，这也是多年来辩论的焦点。栉水母曾被认为是两侧对称动物的姐妹系，或刺细胞动物、原生动物和两侧对称动物的姐妹系，或所有其他动物门的姐妹系。

    一系列研究考察了基因家族成员和信号通路（如同源核、核受体、Wnt信号通路和钠通道）是否存在，其证据符合后两种情况：栉水母是刺细胞动物、胚盘动物和两侧对称动物的姐妹系，或是所有其他动物门的姐妹系。最近几项研究把栉水母的完整测序基因组与其他已测序动物的基因组作了比较，也支持栉水母是所有其他动物的姐妹系。按这一立场，神经细胞和肌肉细胞类型要么在孔孢类等主要动物谱系中丢失，要么在栉水母谱系中独立进化。

    另一些研究人员则认为，这一结果是栉水母基因的高进化率造成的统计异常，最早分化的动物门是海绵 (sponges)。已知的动物门中，只有栉水母和海绵不含任何hox基因。

- corpus: debian
  page: "ch07.zh-cn.html"
  from: "| 软件包 | 流行度 | 大小 | 说"
  to: "autilus 扩展 |"
  rewrite: |
    ## 字体相关软件包

    ### 库

    libfreetype6 是 FreeType 字体栅格化库，大小为 890，流行度为 V:527, I:996。libfontconfig1 是 Fontconfig 字体配置库，大小为 579，流行度为 V:523, I:853。

    ### 工具

    fontconfig 提供 Fontconfig 命令行命令 fc-*，大小为 617，流行度为 V:409, I:721。font-manager 即 Font 管理器，是 Fontconfig 的 GUI（图形用户界面）命令，大小为 1062，流行度为 V:2, I:8。nautilus-font-manager 是 Font 管理器的 Nautilus 扩展，大小为 37，流行度为 V:0, I:0。

- corpus: debian
  page: "ch11.zh-cn.html"
  from: "这是最强大的排版环境。许"
  to: "(8)) 来修复此问题。"
  rewrite: |
    ## TeX 排版环境

    TeX 是最强大的排版环境，被许多 SGML 处理器用作后台字处理工具。Lyx（由 lyx 软件包提供）和 GNU TeXmacs（由 texmacs 软件包提供）都是很好的 LaTeX 所见即所得编辑环境，不过许多人用 Emacs 和 Vim 编辑源代码。

    ## 在线资源

    在线资源有很多，包括：

    - TEX Live Guide - TEX Live 2007，位于 texlive-doc-base 包的 "/usr/share/doc/texlive-doc-base/english/texlive-en/live.html"
    - Latex/Lyx 的一个简单指引
    - 使用 LaTeX 进行文字处理
    - teTeX/LaTeX 的本地用户指引

    ## 文档变大时出错怎么办

    文档变大后，TeX 有时会出错。要修复此问题，必须增加 "/etc/texmf/texmf.cnf" 中 pool 的大小。更确切地说，应编辑 "/etc/texmf/texmf.d/95NonPath"，然后运行 update-texmf(8)。

- corpus: debian
  page: "ch06.zh-cn.html"
  from: "| 软件包 | 流行度 | 大小 | 工"
  to: "终端模拟器网页服务器 |"
  rewrite: |
    ## SSH 客户端与服务端

    - SSH 客户端的软件包是 openssh-client，工具为 ssh(1)，大小 5609，流行度 V:856, I:997。
    - SSH 服务端的软件包是 openssh-server，工具为 sshd(8)，大小 1867，流行度 V:740, I:841。

    ## 请求用户输入 ssh-add 密码的软件包

    - ssh-askpass 用于简单的 X，工具为 ssh-askpass(1)，大小 104，流行度 V:1, I:28。
    - ssh-askpass-gnome 用于 GNOME，工具为 ssh-askpass-gnome(1)，大小 218，流行度 V:0, I:4。
    - ssh-askpass-fullscreen 也用于 GNOME，界面更好看，工具为 ssh-askpass-fullscreen(1)，大小 48，流行度 V:0, I:0。

    ## 浏览器访问

    shellinabox 是供浏览器访问 VT100 终端模拟器的网页服务器，工具为 shellinaboxd(1)，大小 507，流行度 V:0, I:1。
