"""The Pinecone client, which the store and the reranker share."""

from typing import cast

import pinecone

from ingest.vendors.http import proxy_for, require_sendable, tls_context


def open_client(api_key: str, base_url: str | None) -> pinecone.AsyncPinecone:
    require_sendable(api_key, "PINECONE_API_KEY")
    proxy = proxy_for(base_url or "https://api.pinecone.io")  # the SDK does not read HTTPS_PROXY
    verify = cast(bool, tls_context())  # the SDK hands this to httpx, which also takes a context
    return pinecone.AsyncPinecone(api_key, host=base_url, proxy_url=proxy, ssl_verify=verify)


def is_monthly_limit(error: pinecone.ApiError) -> bool:
    return error.status_code == 429 and (
        "MONTHLY_LIMIT_EXCEEDED" in str(error.body) or "current month" in error.message.lower()
    )
