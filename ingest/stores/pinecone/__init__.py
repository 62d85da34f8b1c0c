"""The index at Pinecone."""
