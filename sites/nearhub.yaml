# The URL rules below have not been run against the live site. Before the first run, check them:
#   ingest urls nearhub
# To try the site with no keys:
#   ingest run nearhub --local --limit 20

name: nearhub
start: https://www.nearhub.us/sitemap.xml
keywords: [nearhub]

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
    - 're:(?i)^/([^/?]*-)?(s\d{2}|nearity-\w+)(-[^/?]*)?(\?|$)' # at the top level, like /interactive-whiteboard-s55

# A product is recognized by the model name in its address. Add yours: a page that matches no rule here
# gets its product name from its JSON-LD or its title.
products:
  NearHub Board S55 Pro: 're:(?i)^/(products?/)?([^/?]*-)?s55-pro(-[^/?]*)?(\?|$)'
  NearHub Board S55: 're:(?i)^/(products?/)?([^/?]*-)?s55(-[^/?]*)?(\?|$)'
  NearHub Board S65 Pro: 're:(?i)^/(products?/)?([^/?]*-)?s65-pro(-[^/?]*)?(\?|$)'
  NearHub Board S65: 're:(?i)^/(products?/)?([^/?]*-)?s65(-[^/?]*)?(\?|$)'
  NearHub Board S75 Pro: 're:(?i)^/(products?/)?([^/?]*-)?s75-pro(-[^/?]*)?(\?|$)'
  NearHub Board S75: 're:(?i)^/(products?/)?([^/?]*-)?s75(-[^/?]*)?(\?|$)'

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
  index: ${NEARHUB_PINECONE_INDEX:-nearhub}

mirror:
  provider: drive
  folder: ${NEARHUB_DRIVE_FOLDER}
