from ingest.config.schema import RestructureConfig
from ingest.core.prompts import Reply


def config(**keys):
    return RestructureConfig(**{"provider": "gemini", "model": "small", "escalate_to": "large", **keys})


class Models:
    """An `Ask` whose models each give one answer: a text, a `Reply` or an error."""

    def __init__(self, **answers):
        self.answers = answers
        self.prompts = []

    async def __call__(self, prompt):
        self.prompts.append(prompt)
        answer = self.answers[prompt.model]
        if isinstance(answer, Exception):
            raise answer
        return answer if isinstance(answer, Reply) else Reply(answer)

    @property
    def asked(self):
        return [prompt.model for prompt in self.prompts]
