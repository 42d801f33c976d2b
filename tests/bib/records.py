"""What the services say of the paper that the test server offers by default."""


def work(doi="10.1145/1", title="Sparse Widgets", family="Example", **more):
    return {
        "DOI": doi,
        "type": "journal-article",
        "title": [title],
        "author": [{"given": "A.", "family": family}],
        "container-title": ["Widget Letters"],
        "volume": "7",
        "page": "1-12",
        "publisher": "Widget Press",
        "issued": {"date-parts": [[2022]]},
    } | more


def scholar(title="Sparse Widgets", author="A. Example", venue="Widget Conference", **ids):
    return {
        "title": title,
        "authors": [{"name": author}],
        "year": 2021,
        "venue": venue,
        "journal": {"pages": "5 - 9"},
        "externalIds": ids,
        "citationCount": 3,
    }
