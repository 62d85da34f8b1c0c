# Every site, nightly, on GitHub Actions. In a private copy of this repository:
#   mkdir -p .github/workflows && cp config/github-actions.yml .github/workflows/ingest.yml
# Then add the secrets and variables that your sites use, under Settings > Secrets and variables > Actions.
# With the secret INGEST_DATABASE_URL the state is in PostgreSQL. Without it, it is in the Actions cache.
name: ingest

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
    inputs:
      accept:
        description: Apply the changes that a safety check has held back
        type: boolean
        default: false

permissions:
  contents: read

# Two runs at once would each start from the same cached state.
concurrency:
  group: ingest
  cancel-in-progress: false

env:
  INGEST_HOME: .ingest-data

jobs:
  run:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5

      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
          cache-dependency-path: constraints.txt

      - name: Install
        run: pip install --constraint constraints.txt ".[browser,postgres]"

      - name: Restore the state
        id: restore
        uses: actions/cache/restore@v5
        with:
          path: ${{ env.INGEST_HOME }}
          # A cache cannot be overwritten, so each run saves its own and restores the newest.
          key: ingest-state-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: ingest-state-

      - name: Run
        # Less than the job's limit of six hours, so that there is time to save the state.
        timeout-minutes: 330
        env:
          ACCEPT: ${{ inputs.accept }}
          INGEST_DATABASE_URL: ${{ secrets.INGEST_DATABASE_URL }}
          GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          PINECONE_API_KEY: ${{ secrets.PINECONE_API_KEY }}
          # The contents of the file that `ingest auth drive` makes, or of a service account's key.
          GOOGLE_DRIVE_JSON: ${{ secrets.GOOGLE_DRIVE_JSON }}
          # Outside the data folder, so that it is not cached.
          GOOGLE_DRIVE_CREDENTIALS: ${{ runner.temp }}/drive.json
          # The variables that the files in sites/ use.
          NEARHUB_DRIVE_FOLDER: ${{ vars.NEARHUB_DRIVE_FOLDER }}
          NEARHUB_PINECONE_INDEX: ${{ vars.NEARHUB_PINECONE_INDEX }}
          NEARSTREAM_DRIVE_FOLDER: ${{ vars.NEARSTREAM_DRIVE_FOLDER }}
          NEARSTREAM_PINECONE_INDEX: ${{ vars.NEARSTREAM_PINECONE_INDEX }}
        run: |
          printenv GOOGLE_DRIVE_JSON > "$GOOGLE_DRIVE_CREDENTIALS"
          flags=()
          if [ -n "$INGEST_DATABASE_URL" ]; then flags+=(--worker); fi
          if [ "$ACCEPT" = true ]; then flags+=(--accept); fi
          exec ingest run sites/*.yaml "${flags[@]}"

      - name: Save the state
        # Also after exit 1 or 3: the state has the paid replies and vectors, and the changes that were held back.
        if: always() && steps.restore.outcome == 'success'
        uses: actions/cache/save@v5
        with:
          path: ${{ env.INGEST_HOME }}
          key: ${{ steps.restore.outputs.cache-primary-key }}
