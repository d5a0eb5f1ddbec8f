import asyncio

from lifelab.language import current_language, speaking, switch_language


def test_a_task_that_speaks_leaves_the_language_of_the_others_alone():
    async def grading(heard):
        with speaking("ru"):
            await asyncio.sleep(0)
            heard.append(current_language())

    async def cell():
        heard = []
        task = asyncio.create_task(grading(heard))
        await asyncio.sleep(0)
        heard.append(current_language())
        switch_language("de")
        await task
        return [*heard, current_language()]

    assert asyncio.run(cell()) == ["en", "ru", "de"]
