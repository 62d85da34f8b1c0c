# The URL rules below have not been run against the live site. Before the first run, check them:
#   ingest urls nearstream
# To try the site with no keys:
#   ingest run nearstream --local --limit 20

name: nearstream
start: https://www.nearstream.us/sitemap.xml
keywords: [nearstream]

exclude:
  - 're:^/(cart|checkout|account|login|register|search)([/?]|$)'
  - 're:^/blogs?/(tags?|authors?|page)/'

# The first match wins, so an article about a product stays an article.
categories:
  blog: [/blog/**, /blogs/**]
  solutions: [/solutions/**, /solution/**]
  help-center: [/help-center/**]
  compare: [/compare/**]
  products:
    - /product/**
    - /products/**
    - 're:(?i)^/([^/?]*-)?(am|awm|amix|vm|ccd)\d{2}[a-z]?(-[^/?]*)?(\?|$)' # at the top level, like /usb-xlr-condenser-microphone-am25x

# A product is recognized by the model name in its address. Add yours: a page that matches no rule here
# gets its product name from its JSON-LD or its title.
products:
  NearStream AM25X: 're:(?i)^/(products?/)?([^/?]*-)?am25x(-[^/?]*)?(\?|$)'
  NearStream VM20: 're:(?i)^/(products?/)?([^/?]*-)?vm20(-[^/?]*)?(\?|$)'
  NearStream VM33: 're:(?i)^/(products?/)?([^/?]*-)?vm33(-[^/?]*)?(\?|$)'
  NearStream VM46: 're:(?i)^/(products?/)?([^/?]*-)?vm46(-[^/?]*)?(\?|$)'

fetch:
  batch_size: 3

extract:
  selector: "#website-content"

restructure:
  provider: gemini
  mode: arrange
  model: gemini-3.5-flash-lite
  escalate_to: gemini-3.8-flash

embed:
  provider: gemini
  model: gemini-embedding-001
  dimensions: 3072

store:
  provider: pinecone
  index: ${NEARSTREAM_PINECONE_INDEX:-nearstream}

mirror:
  provider: drive
  folder: ${NEARSTREAM_DRIVE_FOLDER}
